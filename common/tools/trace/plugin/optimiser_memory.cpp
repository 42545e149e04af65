// The accesses that an optimiser leaves, and the order that they must keep.
#include "optimiser.h"

namespace
{
constexpr uint64_t MOST_IN_REGISTERS = 800; // bytes of one private array
constexpr size_t MOST_BASES = 64;
} // namespace

Symbol Optimiser::address_of(const Operation &operation)
{
    Symbol address = sum(operation, operation.scales.data());
    if (operation.inputs.size() > 1 && symbols[operation.inputs[0]].base != 0)
        compute(operation, address, {"float", 1});
    return address;
}

// Registers have names and no addresses, so an index must be a constant.
bool Optimiser::is_in_registers(const Symbol &address)
{
    const Slot &array = slots[address.array];
    if (array.space != Slot::PRIVATE)
        return false;
    if (array.bytes > MOST_IN_REGISTERS ||
        (array.bytes > 0 && address.base != symbols[address.array].base))
        compiled.in_memory.insert(address.array);
    return compiled.in_memory.count(address.array) == 0;
}

// A constant at a known place becomes part of the instruction that uses it.
bool Optimiser::is_in_table(const Symbol &address) const
{
    return slots[address.array].is_table &&
           address.base == symbols[address.array].base;
}

void Optimiser::send_to_memory(const Symbol &address, Symbol &result,
                               const Send &send)
{
    bool is_private = slots[address.array].space == Slot::PRIVATE;
    demand.add(step, {}, "indirect", address.from_data);
    issue(result, {"float", 1});
    result.ready = result.ready.plus(
        send(is_private ? address.array : 0, !address.varies));
}

// A store may change any value that is not provably somewhere else. Unless they
// are marked `restrict`, two buffers may be the same one.
void Optimiser::forget_around(const Symbol &address, const Chain &ready)
{
    Contents &own = contents[address.array];
    auto kept = own.values.extract(address.base);
    own.values.clear();
    own.values.insert(std::move(kept));
    own.written = ready;
    if (slots[address.array].stands_alone)
        return;
    global_written = ready;
    for (auto &[array, other] : contents)
        if (array != address.array && !slots[array].stands_alone)
            other.values.clear();
}

Symbol Optimiser::load(const Operation &operation,
                       const oclgrind::WorkItem &item, const Send &send)
{
    Symbol address = address_of(operation);
    bool in_registers = is_in_registers(address);
    Contents &array = contents[address.array];
    if (array.values.size() > MOST_BASES)
        array.values.clear();
    bool near_last_store = array.values.count(address.base) > 0;
    auto [known, is_new] =
        array.values[address.base].try_emplace(address.offset);
    if (!is_new && !operation.is_volatile)
        return known->second;

    if ((in_registers && array.is_constant) || is_in_table(address))
        return known->second = {0, value_of(operation, item), 0, 0, false, {}};

    Symbol result = {unknown(), 0, 0, 0, address.varies, address.ready};
    if (!near_last_store || in_registers)
        result.ready.raise_to(array.written);
    if (!slots[address.array].stands_alone)
        result.ready.raise_to(global_written);
    result.varies |= slots[address.array].space == Slot::PRIVATE;
    result.from_data = !in_registers;
    if (!in_registers)
        send_to_memory(address, result, send);
    return known->second = result;
}

void Optimiser::store(const Operation &operation, const Send &send)
{
    Symbol address = address_of(operation), value = symbols[operation.stored];
    Symbol done = address;
    done.ready.raise_to(value.ready);
    forget_around(address, done.ready);
    value.family = Operation::ALONE;
    if (operation.is_vector || operation.inputs.size() > 1)
        contents[address.array].is_constant = false;
    contents[address.array].values[address.base][address.offset] = value;
    if (!is_in_registers(address))
        send_to_memory(address, done, send);
}

// What is known of a struct or an array goes with it when it is copied.
void Optimiser::copy_contents(const Operation &operation, const Symbol &target)
{
    Contents &to = contents[target.array];
    if (!operation.moves_block || !is_in_registers(target)) {
        to.values.clear();
        return;
    }
    const Symbol &source = symbols[operation.inputs[1]];
    uint64_t bytes = symbols[operation.inputs[2]].offset;
    Contents &from = contents[source.array];
    std::map<uint64_t, Symbol> moved, &values = to.values[target.base];
    for (const auto &[offset, value] : from.values[source.base])
        if (offset - source.offset < bytes)
            moved[target.offset + offset - source.offset] = value;
    values.erase(values.lower_bound(target.offset),
                 values.lower_bound(target.offset + bytes));
    values.merge(moved);
    to.is_constant =
        bytes == slots[target.array].bytes &&
        (source.base == 0 || from.is_constant || is_in_table(source));
}

// An atomic, an image's pixel, or a block of memory that is copied or set.
Symbol Optimiser::transfer(const Operation &operation, const Send &send)
{
    Symbol result = merge(operation), target = symbols[operation.inputs[0]];
    Symbol reached = target;
    bool in_registers = true;
    for (unsigned input : operation.inputs) {
        const Symbol &pointer = symbols[input];
        if (pointer.array == 0 || is_in_registers(pointer) ||
            is_in_table(pointer))
            continue;
        if (in_registers || slots[pointer.array].space == Slot::PRIVATE)
            reached = pointer;
        in_registers = false;
    }
    if (!in_registers || target.array == 0)
        send_to_memory(reached, result, send);
    if (!step->image) {
        forget_around(target, in_registers || is_in_registers(target)
                                  ? result.ready
                                  : merge(operation).ready);
        copy_contents(operation, target);
    }
    return {unknown(), 0, 0, 0, true, result.ready};
}

void Optimiser::pass_barrier()
{
    for (auto &[array, known] : contents)
        if (slots[array].space != Slot::PRIVATE)
            known.values.clear();
    demand.add(step, {}, "barriers", 1);
    finish_region();
    end.barriers++;
    if (step->kind == Step::WAIT)
        end = end.plus({1, 0, 0, 0, 0, step});
    finish_region();
}
