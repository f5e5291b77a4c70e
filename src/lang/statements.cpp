#include "lang/statements.hpp"

#include <optional>
#include <utility>

#include "lang/choice.hpp"
#include "lang/indexing.hpp"
#include "lang/names.hpp"
#include "lang/operators.hpp"

namespace decant::lang {
namespace {

// A block that only some states run is run for all, undone, and then merged in by its condition.
// Functions that return bool say whether any state goes on to the next statement.
class Runner {
 public:
  explicit Runner(Unroller& unroller) : unroller_(unroller), build_(unroller.build) {}

  // What the block leaves in the cells before `first_inner`, if any state gets through it.
  std::optional<Changes> try_out(const Block& block, std::size_t first_inner) {
    Trial trial(*this, first_inner);
    if (!run(block)) return std::nullopt;
    Changes changes;
    build_.spend(trial.originals.size());
    for (const auto& original : trial.originals) {
      changes.emplace_hint(changes.end(), original.first, unroller_.cell(original.first));
    }
    return changes;
  }

 private:
  // Puts the cells back when it ends.
  struct Trial {
    Trial(Runner& owner, std::size_t inner)
        : runner(owner), outer(std::exchange(owner.trial_, this)), first_inner(inner) {}
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() {
      for (auto& [cell, original] : originals) runner.unroller_.cell(cell) = std::move(original);
      runner.trial_ = outer;
    }

    Runner& runner;
    Trial* outer;
    std::size_t first_inner;
    Changes originals;
  };

  Datum& writable(std::size_t cell) {
    if (cell < trial_->first_inner) trial_->originals.try_emplace(cell, unroller_.cell(cell));
    return unroller_.cell(cell);
  }

  bool run(const Block& block) {
    for (const Statement& statement : block) {
      const Descent deeper(build_.depth, most_depth, statement.sign.at);
      build_.at(statement.sign.at).spend(1);
      if (!run(statement)) return false;
    }
    return true;
  }

  bool run(const Statement& statement) {
    using Kind = Statement::Kind;
    // clang-format off
    switch (statement.kind) {
      case Kind::require: return build_.require(unroller_.condition(statement.values[0]));
      case Kind::loop: return run_loop(statement);
      case Kind::branch: return run_branch(statement);
      case Kind::cost: set_cost(statement.values[0]); return true;
      case Kind::update: update(statement); return true;
      default: assign(statement); return true;
    }
    // clang-format on
  }

  bool run_loop(const Statement& loop) {
    return unroller_.for_each(loop.binders, [&](NodeId present) {
      if (present == true_node) return run(loop.blocks[0]);
      if (auto changes = try_out(loop.blocks[0], unroller_.local(loop.first_local))) {
        merge(loop, {{present, std::move(*changes)}, {true_node, {}}});
      }
      return true;
    });
  }

  using Arms = std::vector<std::pair<NodeId, Changes>>;

  bool run_branch(const Statement& branch) {
    Arms arms;
    NodeId undecided = true_node;
    for (std::size_t i = 0; i < branch.blocks.size(); ++i) {
      const Block& block = branch.blocks[i];
      NodeId taken = true_node;
      build_.under(undecided, [&] {
        if (i < branch.values.size()) taken = unroller_.condition(branch.values[i]);
        if (taken == true_node && undecided == true_node) return;
        build_.under(taken, [&] {
          auto changes = try_out(block, unroller_.local(branch.first_local));
          if (changes) arms.emplace_back(taken, std::move(*changes));
        });
      });
      if (taken == true_node && undecided == true_node) return run(block);
      undecided = build_.both(undecided, build_.negation(taken));
      if (undecided == false_node) break;
    }
    if (undecided != false_node) arms.emplace_back(true_node, Changes{});
    if (!arms.empty()) merge(branch, arms);
    return !arms.empty();
  }

  // Takes each cell from the first arm whose condition holds, or else from the last.
  [[gnu::noinline]] void merge(const Statement& statement, const Arms& arms) {
    build_.at(statement.sign.at);
    Changes merged;
    for (const auto& arm : arms) merged.insert(arm.second.begin(), arm.second.end());
    for (auto& [cell, result] : merged) {
      build_.spend(arms.size());
      for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
        const auto changed = arm->second.find(cell);
        const Datum& value = changed == arm->second.end() ? unroller_.cell(cell) : changed->second;
        result = arm == arms.rbegin() ? value : choose(build_, arm->first, value, result);
      }
      writable(cell) = std::move(result);
    }
  }

  [[gnu::noinline]] void set_cost(const Expr& expr) {
    const Datum cost = unroller_.value(expr);
    writable(cost_global) = as_number(build_.at(expr.at), cost);
  }

  struct Place {
    std::size_t cell;
    bool local;
    std::vector<Datum> indices;
  };

  // Also reads what is there now, if `old` is given.
  Place find(const Expr& target, Datum* old = nullptr) {
    const Expr& name = target.kind == Expr::Kind::name ? target : target.operands[0];
    Place place{unroller_.cell_of(name), name.reference.kind == Reference::Kind::local, {}};
    Indexer indexer(build_, unroller_.cell(place.cell));
    for (std::size_t i = 1; i < target.operands.size(); ++i) {
      place.indices.push_back(unroller_.value(target.operands[i]));
      build_.at(target.operands[i].at);
      indexer.add(place.indices.back());
    }
    if (old != nullptr) *old = indexer.finish();
    return place;
  }

  void write(const Expr& target, const Place& place, const Datum& value) {
    build_.at(target.at).spend(1);
    if (place.local && place.indices.empty()) {
      writable(place.cell) = value;
    } else {
      store(build_, writable(place.cell), place.indices, value);
    }
  }

  [[gnu::noinline]] void assign(const Statement& statement) {
    const std::vector<Expr>& targets = statement.targets;
    Datum value = unroller_.value(statement.values[0]);
    if (targets.size() > 1)
      value = unpacked(build_.at(statement.values[0].at), value, targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Place place = find(targets[i]);
      write(targets[i], place, targets.size() > 1 ? value.list->items[i] : value);
    }
  }

  [[gnu::noinline]] void update(const Statement& statement) {
    Datum old;
    const Place place = find(statement.targets[0], &old);
    const Datum operand = unroller_.value(statement.values[0]);
    write(statement.targets[0], place,
          calculate(build_.at(statement.sign.at), statement.sign.op, old, operand));
  }

  Unroller& unroller_;
  Builder& build_;
  Trial* trial_ = nullptr;
};

}  // namespace

Changes run_body(Unroller& unroller, const Block& body) {
  std::optional<Changes> changes = Runner(unroller).try_out(body, unroller.globals());
  if (changes) return std::move(*changes);
  unroller.build.require(false_node);
  return {};
}

}  // namespace decant::lang
