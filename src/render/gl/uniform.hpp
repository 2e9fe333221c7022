#pragma once

#include <GLES3/gl3.h>

#include "core/material.hpp"

/// Calls the `glUniform*v` function for the type. `component_count` is the number of 32-bit values in `data`.
/// In a browser, src/hosts/web/gl_bindings.js defines it.
extern "C" void upload_uniform(GLint location, swish::UniformType::Scalar scalar, int row_count,
                               int column_count, const void* data, int component_count);
