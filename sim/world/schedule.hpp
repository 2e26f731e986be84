#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "sim/core/field_table.hpp"

namespace seamless::sim {

/// Changes to things that are due at a coming tick. They are kept in the table of fields, which
/// takes them to clients in time to be predicted.
class Schedule {
 public:
  struct Due {
    BodyId id = no_body;
    ScheduledChange change;
  };

  explicit Schedule(FieldTable& fields) : fields_(fields) {}

  void add(BodyId id, const ScheduledChange& change);
  /// Removes the changes for just this tick. One for an earlier tick has been made already, even if
  /// a client's table still has it.
  std::span<const Due> take(Tick tick);

 private:
  bool take_slot(FieldKey key, Tick tick);

  FieldTable& fields_;
  std::uint64_t revision_ = 0;
  std::set<BodyId> waiting_;
  std::vector<Due> due_;
};

}  // namespace seamless::sim
