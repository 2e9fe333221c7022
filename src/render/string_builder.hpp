#pragma once

#include <initializer_list>
#include <vector>

namespace swish {

/// Builds a null-terminated string. std::string would add a kilobyte to the download.
class StringBuilder {
 public:
  StringBuilder() = default;
  StringBuilder(std::initializer_list<const char*> parts) { append(parts); }

  void append(std::initializer_list<const char*> parts) {
    characters_.pop_back();
    for (const char* part : parts) {
      for (; *part != '\0'; ++part) characters_.push_back(*part);
    }
    characters_.push_back('\0');
  }

  /// `number` must not be negative.
  void append_number(int number) {
    if (number >= 10) append_number(number / 10);
    characters_.back() = static_cast<char>('0' + number % 10);
    characters_.push_back('\0');
  }

  /// Whether the string is `prefix` followed by `suffix`.
  [[nodiscard]] bool equals(const char* prefix, const char* suffix = "") const {
    const char* next = c_str();
    for (const char* part : {prefix, suffix}) {
      for (; *part != '\0'; ++part, ++next) {
        if (*part != *next) return false;
      }
    }
    return *next == '\0';
  }

  [[nodiscard]] const char* c_str() const { return characters_.data(); }

 private:
  std::vector<char> characters_ = std::vector<char>(1);
};

}  // namespace swish
