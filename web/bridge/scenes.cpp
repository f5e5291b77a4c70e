#include "scenes.hpp"

#include <cstdint>
#include <vector>

#include "output/picture/heading.hpp"
#include "output/picture/pieces.hpp"
#include "output/picture/variables.hpp"
#include "output/render/page.hpp"

namespace decant::web {
namespace {

using emscripten::val;

val variables(const Layout& layout) {
  val list = val::array();
  for (const Variable& variable : layout) {
    val rows = val::array();
    for (const auto& row : picture::rows_of(variable.shape)) {
      rows.call<void>("push", val::array(row));
    }
    val item = val::object();
    item.set("name", variable.name);
    item.set("boolean", variable.type.kind == ValueType::Kind::boolean);
    item.set("rows", rows);
    list.call<void>("push", item);
  }
  return list;
}

val shown_slots(const Layout& layout, const State& state) {
  val shown = val::array();
  for (const Variable& variable : layout) {
    if (variable.type.kind == ValueType::Kind::integer) continue;
    for (const auto& row : picture::rows_of(variable.shape)) {
      for (const std::size_t slot : row) {
        shown.set(slot, render::value_text(variable.type, state[slot]));
      }
    }
  }
  return shown;
}

val blocks(const std::vector<picture::Block>& all) {
  std::vector<std::uint32_t> flat;
  for (const auto& [row, column, height, width] : all) {
    for (const std::size_t number : {row, column, height, width}) flat.push_back(number);
  }
  return val::array(flat);
}

val board(const picture::Pieces& all) {
  val pieces = val::array();
  for (const picture::Piece& piece : all.pieces) {
    val item = val::object();
    item.set("mark", piece.mark);
    item.set("label", piece.label);
    item.set("fill", std::string(piece.tint.fill));
    item.set("ink", std::string(piece.tint.ink));
    item.set("blocks", blocks(piece.blocks));
    pieces.call<void>("push", item);
  }
  val reply = val::object();
  reply.set("rows", all.rows);
  reply.set("columns", all.columns);
  reply.set("aspect", all.aspect);
  reply.set("floor", blocks(all.floor));
  reply.set("walls", blocks(all.walls));
  reply.set("pieces", pieces);
  return reply;
}

}  // namespace

val numbers(const std::vector<Value>& values) {
  val list = val::array();
  for (const Value value : values) list.call<void>("push", std::to_string(value));
  return list;
}

val setting(const Puzzle& puzzle, const Question& question, const Answer& answer) {
  const picture::Heading heading = picture::heading_of(puzzle, question, answer);
  const auto* jugs = std::get_if<Jugs>(&puzzle);
  val reply = val::object();
  reply.set("title", heading.title);
  reply.set("goal", heading.aim);
  reply.set("capacities", numbers(jugs != nullptr ? jugs->capacities : State{}));
  reply.set("variables", variables(answer.layout));
  return reply;
}

val Scenes::make(const Step& step) {
  val reply = val::object();
  reply.set("move", step.move);
  reply.set("state", numbers(step.state));
  size_ += 2 * step.state.size();
  if (!*show_) {
    reply.set("shown", shown_slots(*layout_, step.state));
    return reply;
  }
  const picture::Pieces pieces = picture::pieces_of((*show_)(step.state));
  reply.set("board", board(pieces));
  size_ += 6 * pieces.pieces.size() + pieces.rows * pieces.columns / 4;
  return reply;
}

}  // namespace decant::web
