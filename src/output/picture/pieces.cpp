#include "output/picture/pieces.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/context.hpp"
#include "output/picture/lettering.hpp"
#include "output/render/page.hpp"
#include "output/render/trail.hpp"

namespace decant::picture {
namespace {

constexpr std::size_t most_floor_tiles = 1'000;
constexpr double widest_label = 6;  // in heights of its letters

using Cells = std::set<std::pair<std::size_t, std::size_t>>;  // rows and columns

bool is_character(const Mark& mark, char lo, char hi) {
  return mark.type->kind == ValueType::Kind::character && lo <= mark.value && mark.value <= hi;
}

// The longest blocks of one row, or of two rows, that lie within the cells.
std::vector<Block> runs_of(const Cells& cells, std::size_t height) {
  std::vector<Block> runs;
  for (const auto& [row, column] : cells) {
    if (!cells.contains({row + height - 1, column})) continue;
    if (!runs.empty() && runs.back().row == row &&
        runs.back().column + runs.back().width == column) {
      ++runs.back().width;
    } else {
      runs.push_back({row, column, height, 1});
    }
  }
  return runs;
}

std::vector<Block> blocks_of(const Cells& cells) {
  std::vector<Block> blocks = runs_of(cells, 1);
  if (blocks.empty()) return blocks;
  const Block top = blocks.front();
  const bool rectangle = std::all_of(blocks.begin(), blocks.end(), [&](const Block& run) {
    return run == Block{top.row + (&run - blocks.data()), top.column, 1, top.width};
  });
  if (rectangle) return {{top.row, top.column, blocks.size(), top.width}};
  const std::vector<Block> joints = runs_of(cells, 2);
  blocks.insert(blocks.end(), joints.begin(), joints.end());
  return blocks;
}

// Takes the cells of one piece out of `left`.
Cells take_piece(const Board& board, Cells& left) {
  std::vector open{left.extract(left.begin()).value()};
  const Mark mark = board[open[0].first][open[0].second];
  const bool joins = is_character(mark, 'A', 'Z') || is_character(mark, 'a', 'z');
  for (std::size_t i = 0; joins && i < open.size(); ++i) {
    const auto [row, column] = open[i];
    for (const auto& next : {std::pair(row - 1, column), std::pair(row + 1, column),
                             std::pair(row, column - 1), std::pair(row, column + 1)}) {
      if (!left.contains(next) || board[next.first][next.second] != mark) continue;
      left.erase(next);
      open.push_back(next);
    }
  }
  return {open.begin(), open.end()};
}

}  // namespace

Pieces pieces_of(const Board& board) {
  Context::count(16 * cells_in(board));
  Pieces all{board.size()};
  Cells floor;
  Cells walls;
  Cells left;
  for (std::size_t row = 0; row < board.size(); ++row) {
    all.columns = std::max(all.columns, board[row].size());
    for (std::size_t column = 0; column < board[row].size(); ++column) {
      const Mark& mark = board[row][column];
      if (is_character(mark, '#', '#')) {
        walls.emplace_hint(walls.end(), row, column);
      } else if (!is_character(mark, ' ', ' ')) {
        floor.emplace_hint(floor.end(), row, column);
        if (!render::is_empty(mark)) left.emplace_hint(left.end(), row, column);
      }
    }
  }
  all.walls = blocks_of(walls);
  if (floor.size() <= most_floor_tiles) {
    for (const auto& [row, column] : floor) all.floor.push_back({row, column});
  }

  const bool long_board = all.columns > std::max<std::size_t>(24, 3 * all.rows);
  if (long_board) all.aspect = 0.4;
  while (!left.empty()) {
    const Mark mark = board[left.begin()->first][left.begin()->second];
    Piece piece{mark.text(), "", tint_of(mark), blocks_of(take_piece(board, left))};
    if (mark.type->kind != ValueType::Kind::boolean) {
      piece.label = shorten(render::one_line(piece.mark), 1, widest_label);
    }
    // Letters are about half as tall as a cell.
    const double needed = 0.54 * text_width(piece.label, 1) + 0.3;
    if (mark.type->kind != ValueType::Kind::character) all.aspect = std::max(all.aspect, needed);
    all.pieces.push_back(std::move(piece));
  }
  return all;
}

}  // namespace decant::picture
