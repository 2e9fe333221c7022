#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <glm/vec2.hpp>
#include <optional>
#include <type_traits>

#include "core/range.hpp"

namespace swish {

inline constexpr std::size_t kMaxValueCount = 6;

/// An `Action` or an `Event`. It holds one of the structs of generated/messages.hpp as a name and numbers,
/// which is how a host exchanges it with the page. Points are in uv, which runs from 0 to 1 across the image.
template <class Name>
struct Message {
  Message(Name message_name, const std::array<float, kMaxValueCount>& message_values)
      : name(message_name), values(message_values) {}

  template <class Payload>
    requires std::is_same_v<decltype(Payload::kName), const Name>
  Message(const Payload& payload) : name(Payload::kName) {
    if constexpr (!std::is_empty_v<Payload>) std::memcpy(values.data(), &payload, sizeof payload);
  }

  /// Returns the payload if it is of this type.
  template <class Payload>
  [[nodiscard]] std::optional<Payload> get_if() const {
    if (name != Payload::kName) return std::nullopt;
    Payload payload;
    std::memcpy(static_cast<void*>(&payload), values.data(), sizeof payload);
    return payload;
  }

  Name name;
  std::array<float, kMaxValueCount> values{};
};

}  // namespace swish
