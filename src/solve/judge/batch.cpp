#include "solve/judge/batch.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "solve/judge/printer.hpp"
#include "solve/judge/session.hpp"
#include "solve/judge/side_by_side.hpp"

namespace decant::judge {
namespace {

std::size_t hash_of(const lang::Datum& input) {
  constexpr std::size_t odd = 0x9e3779b1;
  if (!input.list) return input.number;
  std::size_t hash = input.list->grid ? input.list->grid->numbers.hash() : 1;
  for (const lang::Datum& item : input.list->items) hash = hash * odd + hash_of(item);
  return hash;
}

bool same_input(const lang::Datum& a, const lang::Datum& b) {
  if (!a.list || !b.list) return a == b;
  const auto& grid = a.list->grid;
  const auto& other = b.list->grid;
  if (!grid && !other) return std::ranges::equal(a.list->items, b.list->items, same_input);
  return grid && other && grid->type == other->type && grid->extents == other->extents &&
         grid->numbers == other->numbers;
}

bool is_memory(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Unanswered& unanswered) {
    return unanswered.answer.limit == Limit::memory;
  } catch (const Stopped& stopped) {
    return stopped.limit == Limit::memory;
  } catch (const std::bad_alloc&) {
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace

class Batch::Worker {
 public:
  Worker(Batch& batch, bool alone) : batch_(batch), alone_(alone) {}

  void answer(std::size_t index) {
    if (index > batch_.first_failure_) return;
    Item& item = batch_.items[index];
    Group& group = batch_.groups_[item.shape];
    try {
      if (!tools_) tools_.emplace(batch_.stages_, batch_.constants_);
      item.output = for_case(batch_.stages_, item.given.number, [&] {
        tools_->solver.begin(item.given, group.rules);
        return tools_->printer.print(item.given.number);
      });
      item.searches = tools_->solver.searches;
      item.explanation = std::exchange(tools_->solver.explanation, {});
      if (--group.open == 0) group.rules.model.reset();
      if ((batch_.bytes_ += item.output.size()) > max_output_bytes) throw Stopped{Limit::output};
    } catch (...) {
      tools_.reset();
      item.crowded = !alone_ && is_memory(std::current_exception());
      if (item.crowded) return;
      item.failure = std::current_exception();
      std::size_t first = batch_.first_failure_;
      while (index < first && !batch_.first_failure_.compare_exchange_weak(first, index)) {
      }
    }
  }

 private:
  struct Tools {
    Tools(const lang::Stages& stages, const lang::Loader& constants)
        : solver(stages, constants), printer(stages, solver) {}
    CaseSolver solver;
    Printer printer;
  };

  Batch& batch_;
  bool alone_;
  std::optional<Tools> tools_;
};

Batch::Batch(const lang::Stages& stages, lang::Reader& reader)
    : stages_(stages), constants_(reader.constants()) {
  constexpr std::size_t most_cases = 1 << 15;
  constexpr std::size_t most_bytes = 4 << 20;
  const std::size_t left = reader.bytes_left();
  while (items.size() < most_cases && left - reader.bytes_left() < most_bytes) {
    std::optional<lang::Case> next = reader.next();
    if (!next) break;
    items.push_back({std::move(*next)});
  }
  group_by_shape();
}

void Batch::group_by_shape() {
  const auto hash = [&](const lang::Case* one) {
    std::size_t all = 0;
    for (const std::size_t input : stages_.shape)
      all = all * 1'000'003 + hash_of(one->inputs[input]);
    return all;
  };
  const auto same = [&](const lang::Case* a, const lang::Case* b) {
    return std::ranges::all_of(stages_.shape, [&](std::size_t input) {
      return same_input(a->inputs[input], b->inputs[input]);
    });
  };
  std::unordered_map<const lang::Case*, std::size_t, decltype(hash), decltype(same)> shapes(0, hash,
                                                                                            same);
  for (Item& item : items)
    item.shape = shapes.try_emplace(&item.given, shapes.size()).first->second;
  groups_ = std::vector<Group>(shapes.size());
  std::vector<std::size_t> ends(shapes.size());
  for (const Item& item : items) ++ends[item.shape];
  for (std::size_t shape = 0; shape < ends.size(); ++shape) groups_[shape].open = ends[shape];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  order_.resize(items.size());
  for (std::size_t index = items.size(); index-- > 0;) order_[--ends[items[index].shape]] = index;
}

void Batch::answer(Context& context) {
  const bool together = items.size() > 1 && context.workers() > 1;
  if (together) answer_side_by_side(context);
  Worker worker(*this, true);
  for (const std::size_t index : order_) {
    if (!together || items[index].crowded) worker.answer(index);
  }
}

void Batch::answer_side_by_side(Context& context) {
  // A shape with few cases is compiled by one thread only, but no thread takes much at once, since
  // one case can be ten thousand times another.
  const std::size_t most = std::clamp<std::size_t>(items.size() / context.workers() / 64, 1, 64);
  std::mutex mutex;
  std::size_t taken = 0;
  const auto take = [&] {
    const std::lock_guard lock(mutex);
    const std::size_t first = taken;
    while (taken < order_.size() && taken - first < most &&
           items[order_[taken]].shape == items[order_[first]].shape)
      ++taken;
    return std::span(order_).subspan(first, taken - first);
  };
  run_side_by_side(context, [&] {
    Worker worker(*this, false);
    for (auto part = take(); !part.empty(); part = take()) {
      for (const std::size_t index : part) worker.answer(index);
    }
  });
}

}  // namespace decant::judge
