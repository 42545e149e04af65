---
title: The OpenCL Workbook
subtitle: Learn to program GPUs and CPUs in C, one small program at a time
lang: en-GB
rights: MIT licence
identifier: urn:uuid:6f0c1d52-8a47-4b3e-9d15-3c7e2a90b4f1
# A part runs from its first lesson up to the next part's first.
parts:
  - { first: 1, label: Part I, title: Foundations }
  - { first: 13, label: Part II, title: Thinking in parallel }
  - { first: 25, label: Part III, title: Making it fast }
---
