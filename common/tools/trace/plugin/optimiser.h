// The simulator runs unoptimised code. This follows a warp through it, and
// counts only what an optimising compiler would leave: not what is constant, or
// has been computed or loaded already, or fits into another instruction.
#ifndef TRACE_OPTIMISER_H
#define TRACE_OPTIMISER_H

#include "demand.h"

#include <functional>
#include <set>

namespace oclgrind
{
class WorkItem;
}

// What the compiler knows of a value: it is `base` + `offset`. A base is a
// random number that stands for an unknown, and 0 in a constant.
struct Symbol {
    uint64_t base, offset;
    unsigned array;  // the slot of the one that it points into
    unsigned family; // of the instruction that made it, if another may join it
    bool varies;     // between the work-items of a group
    Chain ready;
    bool from_data = false; // it depends on what was loaded from a buffer
};

// What all warps learn of the compiled kernel.
struct Compiled {
    std::set<const Loop *> rolled;     // not unrolled whole
    std::set<const Loop *> one_by_one; // nor in part
    std::set<unsigned> in_memory;      // private arrays
};

class Optimiser
{
  public:
    // Send the present instruction's accesses to memory, those to private
    // memory only if `private_array` is not 0. Returns what a load waits for.
    using Send = std::function<Chain(unsigned private_array, bool one_address)>;

    Optimiser(const Operations &operations, Compiled &compiled, Demand &demand);

    // `item` is one that has just run the step.
    void follow(const Step &step, const oclgrind::WorkItem &item,
                const Send &send);

    // All that the warp has waited for, and a way to add what it did not run.
    Chain waited();
    void add_wait(const Chain &more, double times = 1);

  private:
    const std::vector<Slot> &slots;
    Compiled &compiled;
    Demand &demand;
    const Step *step = nullptr;

    std::vector<Symbol> symbols, arriving; // the second, a block's phis
    std::vector<unsigned> arriving_slots, callers;
    std::unordered_map<uint64_t, Chain> computed, computed_before;
    uint64_t unknowns = 0;

    // For each array: the values known to be in it, by base and offset.
    struct Contents {
        std::map<uint64_t, std::map<uint64_t, Symbol>> values;
        Chain written;
        bool is_constant; // so is every value in it that is not listed
    };
    std::map<unsigned, Contents> contents;

    struct Round {
        uint64_t number;
        double first_issued, body_issued; // as the loop, and its body, began
        bool starts_body;
        uint64_t gap; // the base of the difference between the test's sides
    };
    std::map<const Loop *, Round> rounds;

    // Instructions overlap from one branch or barrier, `start`, to the next.
    Chain start{}, end{}, skipped{}, global_written{};
    double issued = 0, issued_at_start = 0;

    uint64_t unknown();
    static uint64_t value_of(const Operation &operation,
                             const oclgrind::WorkItem &item);
    Symbol merge(const Operation &operation) const;
    Symbol sum(const Operation &operation, const int64_t *scales) const;
    void issue(Symbol &result, Price price);
    void compute(const Operation &operation, Symbol &result, Price price);
    void finish_region();

    Symbol pure(const Operation &operation, const oclgrind::WorkItem &item);
    Symbol linear(const Operation &operation, const oclgrind::WorkItem &item);
    void begin_round(const Loop &loop, const oclgrind::WorkItem &item);
    void phi(const Operation &operation, const oclgrind::WorkItem &item);
    Symbol branch(const Operation &operation);

    // optimiser_memory.cpp
    Symbol address_of(const Operation &operation);
    bool is_in_registers(const Symbol &address);
    bool is_in_table(const Symbol &address) const;
    void send_to_memory(const Symbol &address, Symbol &result,
                        const Send &send);
    void forget_around(const Symbol &address, const Chain &ready);
    Symbol load(const Operation &operation, const oclgrind::WorkItem &item,
                const Send &send);
    void store(const Operation &operation, const Send &send);
    Symbol transfer(const Operation &operation, const Send &send);
    void copy_contents(const Operation &operation, const Symbol &target);
    void pass_barrier();
};

#endif
