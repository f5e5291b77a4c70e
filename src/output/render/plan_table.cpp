#include "output/render/plan_table.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "output/render/shown.hpp"

namespace decant::render {
namespace {

struct Cell {
  std::string before;  // brackets and commas
  std::size_t slot = 0;
  std::size_t width = 0;
};

// One variable. The cells of an array line up from row to row.
struct Column {
  std::string heading;
  const Variable* variable = nullptr;
  std::vector<Cell> cells;
  std::string after;
  std::size_t indent = 0;  // where the heading is wider than the cells

  void lay_out(const Shape& shape) {
    if (!shape.list) {
      cells.push_back({std::exchange(after, {}), shape.slot});
      return;
    }
    after += '[';
    for (const Shape& item : shape.items) {
      if (&item != shape.items.data()) after += ", ";
      lay_out(item);
    }
    after += ']';
  }

  [[nodiscard]] std::size_t width() const {
    std::size_t sum = after.size();
    for (const Cell& cell : cells) sum += cell.before.size() + cell.width;
    return sum;
  }
};

class PlanTable {
 public:
  PlanTable(Page& page, const Puzzle& puzzle, const Layout& layout, std::uint64_t last)
      : page_(&page), number_width_(2 + fmt::format_int(last).size()) {
    const auto* jugs = std::get_if<Jugs>(&puzzle);
    for (const Variable& variable : layout) {
      Column& column = columns_.emplace_back(Column{one_line(variable.name), &variable});
      column.lay_out(variable.shape);
      if (jugs != nullptr) {
        column.heading += fmt::format("/{}", jugs->capacities.at(variable.shape.slot));
      }
      if (!variable.shape.list) column.cells.front().width = width_of(column.heading);
    }
  }

  void measure(const Step& step) {
    move_width_ = std::max(move_width_, width_of(move_text(step.move)));
    for (Column& column : columns_) {
      for (Cell& cell : column.cells) {
        const std::string value = value_text(column.variable->type, step.state[cell.slot]);
        cell.width = std::max(cell.width, width_of(value));
      }
    }
  }

  void write_headings() {
    std::string headings = fmt::format("{:{}}  {:{}}  ", "", number_width_, "move", move_width_);
    for (Column& column : columns_) {
      const std::size_t width = std::max(column.width(), width_of(column.heading));
      column.indent = width - column.width();
      headings += column.variable->shape.list ? fmt::format("  {:<{}}", column.heading, width)
                                              : fmt::format("  {:>{}}", column.heading, width);
    }
    headings.erase(headings.find_last_not_of(' ') + 1);
    page_->line(headings, Ink::faint);
  }

  // Values that differ from those `before` stand out.
  void write_row(std::uint64_t number, const Step& step, const State& before) {
    const fmt::format_int digits(number);
    page_->spaces(number_width_ - digits.size());
    page_->write({digits.data(), digits.size()}, Ink::faint);
    page_->spaces(2);
    const std::string move = move_text(step.move);
    page_->write(move);
    pad(move_width_, move);
    page_->spaces(2);
    for (Column& column : columns_) {
      page_->spaces(2 + column.indent);
      for (Cell& cell : column.cells) {
        const std::string value = value_text(column.variable->type, step.state[cell.slot]);
        page_->write(cell.before);
        pad(cell.width, value);
        page_->write(value, step.state[cell.slot] == before[cell.slot] ? Ink::plain : Ink::bold);
      }
      page_->write(column.after);
    }
    page_->line();
  }

 private:
  // Text that was not measured may widen its column from here on.
  void pad(std::size_t& width, std::string_view text) {
    const std::size_t needed = width_of(text);
    width = std::max(width, needed);
    page_->spaces(width - needed);
  }

  Page* page_;
  std::size_t number_width_;
  std::size_t move_width_ = 8;
  std::vector<Column> columns_;
};

}  // namespace

void write_plan_table(Page& page, const Puzzle& puzzle, const Layout& layout, const Plan& plan,
                      const Steps& wanted) {
  const auto [first, last] = picked_steps(plan, wanted);

  // Only so many rows are held, to size the columns by.
  constexpr std::size_t most_measured = 1000;
  std::vector<Step> measured;
  while (measured.size() < most_measured && first + measured.size() <= last) {
    measured.push_back(plan.step(first + measured.size()));
  }
  const Step start{"", plan.start};
  PlanTable table(page, puzzle, layout, last);
  table.measure(start);
  for (const Step& step : measured) table.measure(step);

  table.write_headings();
  table.write_row(0, start, plan.start);
  if (first > 1 && first <= last) page.line("... " + counted(first - 1, "step"), Ink::faint);
  State before = plan.start;
  for (std::uint64_t number = first; number <= last; ++number) {
    Step step =
        number - first < measured.size() ? std::move(measured[number - first]) : plan.step(number);
    table.write_row(number, step, number == first && first > 1 ? step.state : before);
    before = std::move(step.state);
  }
}

}  // namespace decant::render
