#pragma once

#include "support/scene_fixture.hpp"

namespace swish::test {

/// Records a fixture's events after each frame, with the time of that frame.
class EventLog {
 public:
  explicit EventLog(SceneFixture& fixture) : fixture_(fixture) {
    fixture.after_frame = [this] { record_events(); };
  }
  EventLog(const EventLog&) = delete;
  EventLog& operator=(const EventLog&) = delete;

  template <class Payload>
  std::vector<Payload> get_events() {
    record_events();
    std::vector<Payload> payloads;
    for (const auto& [time, event] : entries_) {
      if (const auto payload = event.template get_if<Payload>()) payloads.push_back(*payload);
    }
    return payloads;
  }

  /// Returns the fraction in the newest `events::Reveal`, or 0 if there is none.
  float get_revealed_fraction() {
    const std::vector<events::Reveal> reveals = get_events<events::Reveal>();
    return reveals.empty() ? 0 : reveals.back().revealed;
  }

  /// Returns the largest number of events named `name` in any one second.
  [[nodiscard]] std::ptrdiff_t get_max_rate(EventName name) const {
    std::ptrdiff_t max_count = 0;
    for (const Entry& first : entries_) {
      max_count = std::max(max_count, std::ranges::count_if(entries_, [&](const Entry& entry) {
                             return entry.event.name == name && entry.time >= first.time &&
                                    entry.time < first.time + 1 - Clock::kEpsilonSeconds;
                           }));
    }
    return max_count;
  }

  /// Returns the name and the values of every event, in order.
  std::vector<float> serialize_events() {
    record_events();
    std::vector<float> values;
    for (const auto& [time, event] : entries_) {
      values.push_back(std::to_underlying(event.name));
      values.append_range(event.values);
    }
    return values;
  }

 private:
  struct Entry {
    double time;
    Event event;
  };

  void record_events() {
    while (const std::optional<Event> event = fixture_.scene.take_event())
      entries_.push_back({fixture_.time, *event});
  }

  SceneFixture& fixture_;
  std::vector<Entry> entries_;
};

}  // namespace swish::test
