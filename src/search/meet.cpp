#include "search/breadth_first.hpp"
#include "search/forward.hpp"
#include "store/key_index.hpp"

namespace decant {

void append_neighbours(Space& space, Keys from, Keys level, KeyList& out) {
  KeyIndex near(space.watch.budget, space.key_bytes);
  std::mutex adding;
  space.run(space.successors(Successors::states), from, [&](const Origin&, Batch& batch) {
    const std::lock_guard lock(adding);
    for (std::size_t i = 0; i < batch.keys.count; ++i) near.add(batch.keys, i);
  });
  constexpr std::size_t share = 1 << 16;
  const std::size_t tasks = (level.count + share - 1) / share;
  space.run_tasks(tasks, space.threaded(level.count), std::min(share, level.count),
                  [&](unsigned, std::size_t task) {
                    const Keys part =
                        level.part(task * share, std::min(share, level.count - task * share));
                    near.find_all(part, [&](std::size_t i, std::size_t) {
                      const std::lock_guard lock(adding);
                      out.push_back(part, i);
                    });
                  });
}

Reach meet_in_the_middle(Space& space, Keys starts, const State& goal, Layers* layers) {
  BreadthFirst outward(space, starts, false);
  BreadthFirst inward(space, space.key_of(goal), false);
  Layers to_goal(space.watch.budget, space.key_bytes);
  const auto ended = [&](Reach::End end, std::uint64_t keys_seen) {
    return Reach{end, outward.depth() + inward.depth(), keys_seen, false,
                 outward.seen().bits() != nullptr};
  };

  // The two sides have not met before, so a new level can only meet the other's last one.
  KeyList meeting = space.new_list();
  for (BreadthFirst* moved = &outward;;) {
    constexpr std::size_t share = 1 << 12;
    const Keys level = moved->level();
    for (std::size_t first = 0; first < level.count; first += share) {
      const std::size_t before = meeting.size();
      meeting.append(level.part(first, std::min(share, level.count - first)));
      Keys added = meeting.keys().part(before, meeting.size() - before);
      (moved == &outward ? inward : outward).seen().keep_inside(added);
      meeting.truncate(before + added.count);
    }
    if (!meeting.empty()) break;
    space.watch.progress.depth = outward.depth() + inward.depth();
    space.watch.progress.states = outward.keys_seen() + inward.keys_seen();

    moved = outward.level().count <= inward.level().count ? &outward : &inward;
    if (layers != nullptr) (moved == &outward ? *layers : to_goal).add(moved->level());
    if (!moved->advance()) {
      return ended(moved == &outward ? Reach::End::exhausted : Reach::End::cut_off,
                   moved->keys_seen());
    }
  }

  for (std::size_t left = to_goal.size(); layers != nullptr; --left) {
    layers->add(meeting.keys());
    if (left == 0) break;
    meeting.clear();
    append_neighbours(space, (*layers)[layers->size() - 1], to_goal[left - 1], meeting);
  }
  return ended(Reach::End::goal, outward.keys_seen() + inward.keys_seen());
}

}  // namespace decant
