// A recipe as instructions over columns: each instruction handles a whole batch of keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "decant/graph.hpp"

namespace decant {

enum class Opcode : std::uint8_t {
  load,     // word `number` of the keys
  convert,  // from lanes of `detail` bytes
  fill,     // a constant, as a column
  add,
  sub,
  mul,
  mul_add,  // a * b + c
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  eq,
  ne,
  lt,
  le,
  add_lt,  // (a < b) + c
  select,
  select_eq,  // a == b ? c : d
  select_lt,
  shift_down,  // by `detail` bits
  shl,
  shr,
  popcount,
  divide,        // by multiplying with `number` and shifting by `detail` more than the lane
  lookup,        // in the table at byte `number`, whose last index is b
  lookup_bytes,  // likewise, in 16 bytes
  scalar,        // the Op `detail`, one row at a time
  raise,         // sets flag `number` if a holds for some row
  emit,          // yield `number`, for the rows where a holds
  next_turn,     // adds 1 to a
  leave_unless,  // ends the program if a holds for no row
  jump,          // to instruction `number`
  stop,
};

// A constant takes one vector of the widest kind, which every row of a column reads.
inline constexpr std::size_t vector_bytes = 64;
// The narrow loop's columns are a single vector of at most this size.
inline constexpr std::size_t narrow_bytes = 32;

struct Instruction {
  Opcode opcode = Opcode::jump;
  std::uint8_t lane = 0;  // bytes
  std::uint8_t detail = 0;
  std::uint8_t constants = 0;  // a bit for each operand that is one
  std::uint32_t number = 0;
  std::uint32_t out = 0;  // this and the operands are offsets into the workspace
  std::uint32_t operands[4] = {};
};

struct YieldColumns {
  std::vector<std::uint32_t> words;
  std::uint32_t cost = 0;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<YieldColumns> yields;
  std::vector<std::byte> constants;  // the start of the workspace
  std::vector<std::byte> tables;
  std::size_t workspace_bytes = 0;
  std::size_t rows = 0;  // keys in one run
  // In a narrow program, the one lane size; otherwise 0. Outputs then have that size too.
  std::size_t narrow_lane = 0;
  std::size_t key_bytes = 0;
  std::size_t output_bytes = 0;
};

// The smallest signed lane for these values.
[[nodiscard]] inline std::uint8_t lane_for(Range range) {
  if (range.within({INT8_MIN, INT8_MAX})) return 1;
  if (range.within({INT16_MIN, INT16_MAX})) return 2;
  return range.within({INT32_MIN, INT32_MAX}) ? 4 : 8;
}

}  // namespace decant
