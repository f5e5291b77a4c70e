#include "output/picture/billiard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "decant/solve.hpp"
#include "output/picture/lettering.hpp"
#include "output/picture/meets_goal.hpp"
#include "output/render/page.hpp"

namespace decant::picture {
namespace {

constexpr std::size_t most_dots = 1'500;
constexpr std::uint64_t most_path_moves = 400;
constexpr std::uint64_t most_numbered_moves = 30;
constexpr double slant_height = std::numbers::sqrt3 / 2;

// The states' plane. Points in it are amounts: x in the jug `along` and y in the jug `up`.
struct Table {
  std::size_t along = 0;
  std::size_t up = 1;
  Point size;
  double least_sum = 0;  // of x and y; a third jug cuts corners off
  double most_sum = 0;
  Point scale;
  Point origin;

  [[nodiscard]] Point on_page(Point amounts) const {
    const double rise = amounts.y * scale.y;
    return {origin.x + amounts.x * scale.x + rise / 2, origin.y - rise * slant_height};
  }
  [[nodiscard]] Point on_page(const State& state) const {
    return on_page(Point{static_cast<double>(state[along]), static_cast<double>(state[up])});
  }
};

Table set_table(const Jugs& jugs, double width) {
  std::vector<std::size_t> order(jugs.capacities.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return jugs.capacities[a] < jugs.capacities[b];
  });
  const auto capacity = [&](std::size_t rank) {
    return static_cast<double>(jugs.capacities[order[rank]]);
  };
  Table table{order[1], order[0], {capacity(1), capacity(0)}};
  table.most_sum = table.size.x + table.size.y;
  if (order.size() == 3) {
    const auto water =
        static_cast<double>(std::accumulate(jugs.start.begin(), jugs.start.end(), Value{0}));
    table.most_sum = std::min(table.most_sum, water);
    table.least_sum = jugs.drain ? 0 : std::max(water - capacity(2), 0.0);
  }
  // A jug far smaller than the other is stretched, or the table would be a sliver.
  const double stretch = std::max(table.size.x / table.size.y / 4, 1.0);
  const double left = text_width(std::to_string(jugs.capacities[table.up]), 11) + 34;
  const double unit = std::min({(width - left - 16) / (table.size.x + stretch * table.size.y / 2),
                                300 / (stretch * table.size.y), 80.0});
  table.scale = {unit, unit * stretch};
  table.origin = {left, 16 + table.size.y * table.scale.y * slant_height};
  return table;
}

// The part of a convex outline where sign * (x + y) is at most sign * bound.
std::vector<Point> cut(const std::vector<Point>& outline, double bound, double sign) {
  std::vector<Point> kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point from = outline[i];
    const Point to = outline[(i + 1) % outline.size()];
    const double over = sign * (from.x + from.y - bound);
    const double next = sign * (to.x + to.y - bound);
    if (over <= 0) kept.push_back(from);
    if (over * next < 0) {
      const double part = over / (over - next);
      kept.push_back({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)});
    }
  }
  return kept;
}

void draw_cloth(Drawing& drawing, const Table& table) {
  const Point size = table.size;
  const auto polygon = [&](std::vector<Point> outline, Pen pen) {
    for (Point& point : outline) point = table.on_page(point);
    drawing.line(outline, pen);
  };
  const std::vector<Point> box{{0, 0}, {size.x, 0}, size, {0, size.y}};
  polygon(box, {Paint::paper, Paint::line});
  polygon(cut(cut(box, table.most_sum, 1), table.least_sum, -1), {Paint::panel, Paint::faint, 1.4});
  if (table.scale.x < 9) return;
  const auto rule = [&](Point from, Point to) {
    drawing.line(table.on_page(from), table.on_page(to), {Paint::none, Paint::line, 0.7});
  };
  for (int i = 1; i < size.x + size.y; ++i) {
    const double at = i;
    if (at < size.x) rule({at, 0}, {at, size.y});
    if (at < size.y) rule({0, at}, {size.x, at});
    rule({std::min(at, size.x), at - std::min(at, size.x)},
         {at - std::min(at, size.y), std::min(at, size.y)});
  }
}

// Round numbers that leave room for the capacity, and then the capacity.
std::vector<Value> ticks(Value capacity, double length, double spacing) {
  const auto step =
      static_cast<Value>(round_step(static_cast<std::uint64_t>(capacity), length / spacing));
  const double per_unit = length / static_cast<double>(capacity);
  std::vector<Value> numbers{0};
  for (Value at = step; static_cast<double>(capacity - at) * per_unit >= spacing; at += step) {
    numbers.push_back(at);
  }
  numbers.push_back(capacity);
  return numbers;
}

void draw_axes(Drawing& drawing, const Table& table, const Jugs& jugs,
               const std::vector<std::string>& names) {
  const Value along = jugs.capacities[table.along];
  const double length = table.size.x * table.scale.x;
  for (const Value tick : ticks(along, length, text_width(std::to_string(along), 11) + 12)) {
    const Point at = table.on_page(Point{static_cast<double>(tick), 0});
    drawing.text({at.x, at.y + 22}, std::to_string(tick), {11, Paint::faint});
  }
  const double side = table.size.y * table.scale.y;
  for (const Value tick : ticks(jugs.capacities[table.up], side, 20)) {
    const Point at = table.on_page(Point{0, static_cast<double>(tick)});
    drawing.text({at.x - 18, at.y - 3}, std::to_string(tick), {11, Paint::faint, Anchor::end});
  }
  const Font bold{13, Paint::ink, Anchor::middle, true};
  drawing.text({table.origin.x + length / 2, table.origin.y + 40}, names[table.along], bold);
  drawing.text({side / 4 + 2, table.origin.y - side * slant_height / 2 - 14}, names[table.up],
               bold);
}

void draw_path(Drawing& drawing, const std::vector<Point>& path, bool numbered) {
  drawing.line(path, {Paint::none, Paint::mark, numbered ? 2.2 : path.size() < 100 ? 1.3 : 0.7});
  for (std::size_t i = 1; numbered && i < path.size(); ++i) {
    const Point from = path[i - 1];
    const double length = std::hypot(path[i].x - from.x, path[i].y - from.y);
    if (length < 30) continue;
    const double part = 1 - 11 / length;
    drawing.arrowhead(from,
                      {std::lerp(from.x, path[i].x, part), std::lerp(from.y, path[i].y, part)},
                      Paint::mark);
  }
}

void draw_stops(Drawing& drawing, const std::vector<Point>& path, bool numbered, bool ends) {
  for (std::size_t i = 0; i < path.size(); ++i) {
    const bool goal = ends && i + 1 == path.size();
    if (!numbered && i > 0 && !goal) continue;
    drawing.circle(path[i], numbered ? 9 : 6,
                   {goal     ? Paint::goal
                    : i == 0 ? Paint::ink
                             : Paint::mark});
    if (numbered) {
      drawing.text(path[i], std::to_string(i), {11, Paint::paper, Anchor::middle, true});
    }
  }
}

// Says what it drew.
std::string draw_dots(Drawing& drawing, const Table& table, const Model& model) {
  const std::vector<State> states = reachable_states(model, most_dots);
  if (states.size() > most_dots) return "The reachable states are too many to draw.";
  Replay replay(model);
  const double radius = std::clamp(600.0 / static_cast<double>(states.size()), 1.5, 4.0);
  bool rings = false;
  for (const State& state : states) {
    drawing.circle(table.on_page(state), radius, {Paint::water});
    if (!meets_goal(replay, state)) continue;
    drawing.circle(table.on_page(state), radius * 3, {Paint::none, Paint::goal, 1.6});
    rings = true;
  }
  return rings ? "Dots are the reachable states, and rings meet the goal."
               : "Dots are the reachable states.";
}

}  // namespace

Drawing draw_billiard(const Jugs& jugs, const Question& question, const Answer& answer,
                      double width) {
  const std::size_t count = jugs.capacities.size();
  if (count != 2 && (count != 3 || jugs.tap)) return {};
  if (std::count(jugs.capacities.begin(), jugs.capacities.end(), 0) > 0) return {};

  const Table table = set_table(jugs, width);
  const std::vector<std::string> names = slot_names(answer.layout);
  Drawing drawing;
  drawing.width = table.on_page(table.size).x + 16;
  drawing.height = table.origin.y + 48;
  draw_cloth(drawing, table);
  draw_axes(drawing, table, jugs, names);

  std::string words =
      fmt::format("The amounts in {} and {}", names[std::min(table.along, table.up)],
                  names[std::max(table.along, table.up)]);
  if (count == 3) {
    words += fmt::format("; {} {}", names[3 - table.along - table.up],
                         jugs.drain ? "is not shown" : "holds the rest");
  }
  std::vector<Point> path;
  std::uint64_t moves = 0;
  if (!answer.plans.empty()) {
    const Plan& plan = answer.plans.front();
    moves = plan.moves;
    path.push_back(table.on_page(plan.start));
    for (std::uint64_t number = 1; number <= std::min(plan.known, most_path_moves); ++number) {
      path.push_back(table.on_page(plan.step(number).state));
    }
  }
  const bool whole = path.size() == moves + 1;
  const bool numbered = moves <= most_numbered_moves;
  if (path.size() > 1) draw_path(drawing, path, numbered);
  words += ". " + draw_dots(drawing, table, build_model(jugs, question));
  draw_stops(drawing, path, numbered, whole);
  if (path.size() > 1) {
    words += whole ? " The line is the plan."
                   : fmt::format(" The line is the plan's first {}.",
                                 render::counted(path.size() - 1, "move"));
  }

  Drawing figure = caption(words, width);
  figure.add_below(drawing.centred(figure.width), 6);
  return figure;
}

}  // namespace decant::picture
