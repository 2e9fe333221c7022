#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

namespace swish {

/// An ordered list of distinct enumerators, of an enumeration that has `kEnumeratorCount`.
template <class Enum, std::size_t kEnumeratorCount>
class EnumList {
 public:
  constexpr EnumList() = default;
  constexpr EnumList(std::initializer_list<Enum> values) {
    for (const Enum value : values) set(value, true);
  }

  /// Appends or removes `value`. A value that is already present keeps its index.
  constexpr void set(Enum value, bool present) {
    if (present == contains(value)) return;
    if (present) {
      values_[size_++] = value;
    } else {
      size_ = std::remove(values_.begin(), values_.begin() + size_, value) - values_.begin();
    }
  }
  [[nodiscard]] constexpr bool contains(Enum value) const {
    return std::find(begin(), end(), value) != end();
  }
  [[nodiscard]] constexpr const Enum* begin() const { return values_.data(); }
  [[nodiscard]] constexpr const Enum* end() const { return values_.data() + size_; }
  constexpr bool operator==(const EnumList& other) const { return std::ranges::equal(*this, other); }

 private:
  std::array<Enum, kEnumeratorCount> values_{};
  std::size_t size_ = 0;
};

}  // namespace swish
