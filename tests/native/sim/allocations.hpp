#pragma once

#include <cstddef>

namespace swish::test {

/// Returns the number of `operator new` calls in this process.
std::size_t get_allocation_count();

}  // namespace swish::test
