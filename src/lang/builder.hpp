#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "decant/model.hpp"
#include "lang/datum.hpp"
#include "lang/limits.hpp"

namespace decant::lang {

// What every operation needs as it is unrolled: the graph, the condition under which it is
// evaluated, the faults so far, its place in the text, and what is left of the limits.
class Builder {
  struct DeadEnd {};
  struct Turn {
    NodeId condition;
    NodeId path = Datum::no_node;  // with all before it; most never need one
  };

 public:
  Builder(Graph& target, const Sources& sources);

  Graph& graph;
  std::vector<ValueType> types;  // by Type
  bool once_only = false;  // the nodes being made will be computed here, and no search runs them
  std::size_t depth = 0;   // of the unroller's recursion
  // Counts of what makes one value for many combinations worse than a value for each.
  std::size_t blurred_types = 0;        // choices between, say, a truth and a number
  std::size_t choices_by_argument = 0;  // among values of the state

  [[nodiscard]] const ValueType& type_of(Type type) const {
    return types[static_cast<std::size_t>(type)];
  }
  [[nodiscard]] const ValueType& type_of(const Datum& datum) const { return type_of(datum.type); }
  [[nodiscard]] bool rolls() const { return rolls_; }
  [[nodiscard]] bool rolls_all() const { return rolls_all_; }

  [[nodiscard]] bool speculating() const { return speculating_; }

  // The limits begin anew, as they do for each case of a problem.
  void restart() {
    spent_ = {};
    bulk_steps_ = speculated_steps_ = spare_nodes_ = 0;
  }

  // Sets the place that errors point to.
  Builder& at(Span place) {
    place_ = place;
    return *this;
  }
  [[nodiscard]] Span place() const { return place_; }
  [[nodiscard]] Location locate(Span place) const { return sources_->locate(place); }

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) const {
    lang::refuse(place_, cause, std::forward<Args>(args)...);
  }

  void spend(std::size_t steps) {
    spent_.steps += steps;
    Context::count(steps);
    if (spent_.steps > spent_.most || graph.size() > most_nodes + spare_nodes_) refuse_size();
  }
  void spend_in_bulk(std::uint64_t steps);  // each of about a nanosecond
  [[nodiscard]] std::size_t steps() const { return spent_.steps; }
  [[nodiscard]] std::uint64_t bulk_steps() const { return bulk_steps_; }

  // While it lasts, steps count as steps in bulk: for data, whose size is not that of the rules.
  class InBulk {
   public:
    explicit InBulk(Builder& build) : build_(build), steps_(build.spent_.steps) {}
    InBulk(const InBulk&) = delete;
    InBulk& operator=(const InBulk&) = delete;
    ~InBulk() { build_.bulk_steps_ += 8 * (std::exchange(build_.spent_.steps, steps_) - steps_); }

   private:
    Builder& build_;
    std::size_t steps_;
  };

  // Tries a quicker way, on an allowance of steps of its own. A Mistake only ends the try.
  void speculate(std::size_t steps, const std::function<void()>& action);
  // Returns false after a Mistake, with the graph and the limits as they were.
  bool or_undo(const std::function<void()>& action);

  // These require no list.
  [[nodiscard]] NodeId node(const Datum& datum) {
    assert(!datum.list);
    return datum.is_known() ? graph.constant(datum.number) : datum.node;
  }
  [[nodiscard]] Range range(const Datum& datum) const {
    assert(!datum.list);
    return datum.is_known() ? Range{datum.number, datum.number} : graph.range(datum.node);
  }
  [[nodiscard]] Range range_here(const Datum& datum);  // narrowed by the conditions in force
  [[nodiscard]] Datum apply(Op op, const Datum& a, const Datum& b, Type type = Type::integer);
  [[nodiscard]] NodeId test(Op op, const Datum& a, const Datum& b);  // an op that gives 0 or 1

  [[nodiscard]] bool reads_state(NodeId node) const;

  [[nodiscard]] Datum datum(NodeId node, Type type = Type::integer) const {
    return graph.is_constant(node) ? Datum::of(graph.range(node).lo, type) : Datum{type, node};
  }

  // As the graph's, for conditions, but quicker on constants.
  [[nodiscard]] NodeId both(NodeId a, NodeId b);
  [[nodiscard]] NodeId either(NodeId a, NodeId b);
  [[nodiscard]] NodeId negation(NodeId a);

  // Gives up on code that no state gets through without a fault, which has been recorded.
  [[noreturn]] void dead_end();

  // Returns false at a dead end.
  template <class Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const DeadEnd&) {
      return false;
    }
  }

  // Unrolls what is evaluated only where the condition holds. Returns false if no state gets
  // through it.
  template <class Action>
  bool under(NodeId condition, const Action& action) {
    if (condition == false_node) return false;
    if (condition == true_node) {
      action();
      return true;
    }
    const While holding(*this, condition);
    return attempt(action);
  }

  // A condition on all that is unrolled while it lasts, which tightens as a loop goes on.
  class While {
   public:
    While(Builder& build, NodeId condition) : path_(build.here_.path), turn_(path_.size()) {
      path_.push_back({condition});
    }
    While(const While&) = delete;
    While& operator=(const While&) = delete;
    ~While() { path_.pop_back(); }

    void set(NodeId condition) const;

   private:
    std::vector<Turn>& path_;
    std::size_t turn_;
  };

  // Unrolls what the search evaluates, where even a certain fault is an error only once it is met.
  // Returns the condition that all of its `require`s hold.
  template <class Action>
  NodeId during_search(const Action& action) {
    const Scoped guard(here_.guard, path());
    const Scoped first_turn(here_.first_turn, here_.path.size());
    const Scoped searching(here_.searching, true);
    return attempt(action) ? here_.guard : false_node;
  }

  struct Aside {
    NodeId guard;
    std::vector<Fault> faults;
  };
  // The same, apart from the conditions and faults so far. What it unrolls matters only where
  // `given` holds, which is not made part of the result.
  Aside aside(NodeId given, const std::function<void()>& action);

  // The condition that a state comes here, with no fault on the way.
  [[nodiscard]] NodeId reached();
  [[nodiscard]] NodeId any_of(std::span<const Fault> faults);

  // Returns whether any state may go on from here.
  bool require(NodeId condition);

  // Records a fault. Each {} in the message stands for one of the values.
  void check(NodeId faulty, Span message, std::initializer_list<const Datum*> values = {}) {
    if (faulty != false_node) record(faulty, message, values);
  }
  [[nodiscard]] bool has_faults() const { return !here_.faults.empty(); }
  [[nodiscard]] std::vector<Fault> take_faults();

 private:
  struct Situation {
    bool searching = false;
    NodeId given = true_node;
    NodeId guard = true_node;
    std::vector<Turn> path;
    std::size_t first_turn = 0;  // those before it are part of the guard
    std::vector<Fault> faults;
    std::unordered_set<NodeId> recorded;
  };
  struct Allowance {
    std::size_t steps = 0;
    std::size_t most = most_steps;
  };

  NodeId path();
  void record(NodeId faulty, Span message, std::initializer_list<const Datum*> values);
  [[noreturn]] void refuse_size() const;

  const Sources* sources_;
  Span place_;
  bool rolls_;
  bool rolls_all_;
  Situation here_;
  Allowance spent_;
  std::uint64_t bulk_steps_ = 0;
  bool speculating_ = false;
  std::size_t speculated_steps_ = 0;
  std::size_t spare_nodes_ = 0;  // made by speculation
};

}  // namespace decant::lang
