#include "lang/show.hpp"

#include <algorithm>
#include <utility>

#include "lang/strings.hpp"
#include "lang/tables.hpp"

namespace decant::lang {
namespace {

std::size_t cells_of(Builder& build, const Datum& rows) {
  const Items items(build, rows);
  std::size_t cells = 0;
  for (std::size_t row = 0; row < items.extent() && cells <= most_board_cells; ++row) {
    const Datum item = items[row];
    cells += item.list ? std::max<std::size_t>(1, Items(build, item).extent()) : 1;
  }
  return cells;
}

}  // namespace

Board Viewer::board_of(const State& state) {
  Loader& loader = *declared_;
  Builder& build = loader.build;
  loader.restart();
  Board board;
  try {
    for (const Declaration& line : loader.script.declarations) {
      if (line.kind != Declaration::Kind::show) continue;
      loader.unroller.enter(line);
      const Datum rows =
          loader.in_state(state, [&] { return loader.unroller.constant(*line.value, "a board"); });
      build.at(line.value->at);
      if (!rows.list) build.refuse("a board is a list of rows, not {}", rows.kind());
      if (cells_in(board) + cells_of(build, rows) > most_board_cells) return {};
      add_rows(build, rows, board);
    }
  } catch (const Mistake& mistake) {
    if (mistake.cause.find("which is the limit") != std::string::npos) return {};
    throw InputError(
        build.locate(mistake.at),
        fmt::format("in the state {}: {}", describe(loader.model.layout, state), mistake.cause));
  }
  return board;
}

// A list of single values is one row.
void Viewer::add_rows(Builder& build, const Datum& rows, Board& board) {
  const auto add_row = [&](const Datum& row) {
    if (!row.list) build.refuse("each row of a board is a list, not {}", row.kind());
    const Items cells(build, row);
    board.emplace_back().reserve(cells.size());
    if (const std::optional<Numbers> numbers = long_numbers(build, row)) {
      const ValueType& type = build.type_of(numbers->type);
      for (const Value value : numbers->values) board.back().push_back({value, &type});
      return;
    }
    for (std::size_t i = 0; i < cells.size(); ++i) board.back().push_back(mark_of(build, cells[i]));
  };
  const Items items(build, rows);
  if (items.size() > 0 && !items[0].list) return add_row(rows);
  for (std::size_t i = 0; i < items.size(); ++i) add_row(items[i]);
}

Mark Viewer::mark_of(Builder& build, const Datum& cell) {
  if (!cell.list) return {cell.number, &build.type_of(cell)};
  const Items letters(build, cell);
  if (letters.size() == 0) return mark_of(build, Datum::of(' ', Type::character));
  if (letters.size() == 1 && !letters[0].list) return mark_of(build, letters[0]);
  const auto [word, fresh] =
      word_numbers_.try_emplace(text_of(build, cell), static_cast<Value>(words_.members.size()));
  if (fresh) words_.members.push_back(word->first);
  return {word->second, &words_};
}

}  // namespace decant::lang
