#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace swish {

/// A vertex shader input of `component_count` floats.
struct Attribute {
  /// The stored format. `kUnorm` maps an unsigned integer to [0, 1], and `kSnorm` a signed one to [-1, 1].
  enum class Format : std::uint8_t { kFloat, kHalfFloat, kUnorm16, kSnorm16, kUnorm8, kSnorm8 };

  constexpr Attribute(std::uint8_t count = 0, Format stored_format = Format::kFloat)
      : component_count(count), format(stored_format) {}
  bool operator==(const Attribute&) const = default;

  std::uint8_t component_count;
  Format format;
};

/// The members of a vertex or an instance, aligned as in a C++ struct. A `component_count` of 0 ends the
/// list.
using AttributeList = std::array<Attribute, 12>;

/// A view of 16-bit or 32-bit indices.
struct Indices {
  Indices() = default;
  template <class Container, class Index = Container::value_type>
    requires std::same_as<Index, std::uint16_t> || std::same_as<Index, std::uint32_t>
  Indices(const Container& values) : bytes(std::as_bytes(std::span(values))), index_size(sizeof(Index)) {}

  std::span<const std::byte> bytes;
  std::uint8_t index_size = 2;
};

/// A triangle list. `attributes`, and then `instance_attributes`, have the locations 0, 1, 2, ...
struct Mesh {
  std::span<const std::byte> vertices;
  AttributeList attributes{};
  /// Without indices, each three vertices are a triangle.
  Indices indices{};
  /// With a key, which must be a string literal, the vertices and indices are immutable and are uploaded
  /// once.
  const char* cache_key = nullptr;
  /// With `instance_attributes`, the triangles are drawn once for each element of `instances`.
  std::span<const std::byte> instances{};
  AttributeList instance_attributes{};
  /// Set by `RenderContext::upload_mesh`.
  int upload_index = -1;

  [[nodiscard]] bool is_instanced() const { return instance_attributes.front().component_count > 0; }
};

template <class Container>
std::span<const std::byte> get_vertex_bytes(const Container& vertices) {
  return std::as_bytes(std::span(vertices));
}

}  // namespace swish
