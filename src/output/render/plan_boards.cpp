#include "output/render/plan_boards.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "output/render/shown.hpp"
#include "output/render/trail.hpp"

namespace decant::render {
namespace {

constexpr std::size_t line_width = 80;
constexpr std::size_t panel_gap = 3;

struct Word {
  std::string text;
  Ink ink = Ink::plain;
};

// Lines of words, which stand beside those of other panels.
using Panel = std::vector<std::vector<Word>>;

std::size_t width_of_line(const std::vector<Word>& line) {
  std::size_t width = 0;
  for (const Word& word : line) width += width_of(word.text);
  return width;
}

std::size_t width_of_panel(const Panel& panel) {
  std::size_t width = 0;
  for (const auto& line : panel) width = std::max(width, width_of_line(line));
  return width;
}

std::string mark_text(const Mark& mark) {
  if (mark.type->kind == ValueType::Kind::boolean) return mark.value != 0 ? "*" : ".";
  return mark.text() == " " ? " " : value_text(*mark.type, mark.value);
}

// Characters stand close. Other marks are lined up and spaced. What differs from `before` is bold.
Panel board_panel(const Board& board, const Board& before) {
  Panel panel;
  std::size_t widest = 0;
  bool spaced = false;
  for (std::size_t row = 0; row < board.size(); ++row) {
    panel.emplace_back();
    for (std::size_t column = 0; column < board[row].size(); ++column) {
      const Mark& mark = board[row][column];
      const bool same =
          row < before.size() && column < before[row].size() && before[row][column] == mark;
      panel.back().push_back({mark_text(mark), same ? Ink::plain : Ink::bold});
      widest = std::max(widest, width_of(panel.back().back().text));
      spaced |= mark.type->kind != ValueType::Kind::character;
    }
  }
  for (auto& line : panel) {
    for (Word& word : line) {
      const std::size_t gap = spaced && &word != line.data() ? 1 : 0;
      word.text.insert(0, gap + widest - width_of(word.text), ' ');
    }
  }
  return panel;
}

std::vector<Word> step_line(std::uint64_t number, const std::string& move) {
  return {{fmt::format("{}: ", number), Ink::faint}, {number == 0 ? "start" : move_text(move)}};
}

// Puts panels side by side, as many as fit a line.
class Bands {
 public:
  Bands(Page& page, std::size_t pitch) : page_(&page), pitch_(pitch) {}

  void add(Panel panel) {
    pitch_ = std::max(pitch_, width_of_panel(panel));
    if ((band_.size() + 1) * (pitch_ + panel_gap) > line_width + panel_gap) finish_band();
    band_.push_back(std::move(panel));
  }

  void finish_band() {
    std::size_t height = 0;
    for (const Panel& panel : band_) height = std::max(height, panel.size());
    if (height > 1 && std::exchange(begun_, true)) page_->line();
    for (std::size_t line = 0; line < height; ++line) write_line(line);
    band_.clear();
  }

 private:
  // Spaces are owed until a word follows them, so that no line ends in one.
  void write_line(std::size_t line) {
    std::size_t owed = 0;
    for (const Panel& panel : band_) {
      std::size_t used = 0;
      for (std::size_t i = 0; line < panel.size() && i < panel[line].size(); ++i) {
        const Word& word = panel[line][i];
        used += width_of(word.text);
        if (word.text.find_first_not_of(' ') == std::string::npos) {
          owed += word.text.size();
        } else {
          page_->spaces(std::exchange(owed, 0));
          page_->write(word.text, word.ink);
        }
      }
      owed += pitch_ + panel_gap - used;
    }
    page_->line();
  }

  Page* page_;
  std::size_t pitch_;
  std::vector<Panel> band_;
  bool begun_ = false;
};

// Of the first thousand. A wider one widens the panels from there on.
std::size_t widest_step(const Plan& plan, std::uint64_t first, std::uint64_t last) {
  std::size_t widest = 0;
  for (std::uint64_t number = first; number <= std::min(last, first + 999); ++number) {
    widest = std::max(widest, width_of_line(step_line(number, plan.step(number).move)));
  }
  return widest;
}

void write_trail(Page& page, const Trail& trail) {
  static const ValueType character{ValueType::Kind::character};
  const auto is_unused = [&](char print) {
    return std::all_of(trail.board.begin(), trail.board.end(), [&](const auto& row) {
      return std::none_of(row.begin(), row.end(),
                          [&](const Mark& mark) { return mark_text(mark) == std::string{print}; });
    });
  };
  constexpr std::string_view prints = "*o+~";
  const Mark print{*std::find_if(prints.begin(), prints.end() - 1, is_unused), &character};
  const Spot start = trail.spots.front();
  Board board = trail.board;
  for (const Spot& spot : trail.spots) {
    Mark& mark = board[spot.row][spot.column];
    const bool landmark = spot == start || (spot == trail.spots.back() && !is_empty(mark));
    if (!landmark) mark = print;
  }
  page.line();
  page.line(fmt::format("{} marks the way of {}", print.text(),
                        mark_text(board[start.row][start.column])),
            Ink::faint);
  Bands alone(page, 0);
  alone.add(board_panel(board, trail.board));
  alone.finish_band();
}

}  // namespace

void write_plan_boards(Page& page, const Show& show, const Plan& plan, const Steps& wanted) {
  const auto [first, last] = picked_steps(plan, wanted);
  const std::optional<Trail> trail = trail_of(show, plan, wanted);
  Bands bands(page, widest_step(plan, first, last));
  Board before;
  const auto add = [&](std::uint64_t number, const Step& step) {
    Panel panel;
    if (!trail) {
      Board board = show(step.state);
      panel = board_panel(board, before.empty() ? board : before);
      before = std::move(board);
    }
    panel.insert(panel.begin(), step_line(number, step.move));
    bands.add(std::move(panel));
  };
  add(0, {"", plan.start});
  if (first > 1 && first <= last) {
    bands.finish_band();
    page.line("... " + counted(first - 1, "step"), Ink::faint);
    before.clear();
  }
  for (std::uint64_t number = first; number <= last; ++number) add(number, plan.step(number));
  bands.finish_band();
  if (trail) write_trail(page, *trail);
}

}  // namespace decant::render
