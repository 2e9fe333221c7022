#include "domain_checker.hpp"

#include <GLES3/gl31.h>

#include <algorithm>
#include <format>
#include <regex>

namespace swish::test {
namespace {

constexpr std::size_t kMaxCheckCount = 4096;
constexpr std::size_t kBufferBytes = kMaxCheckCount * sizeof(GLuint);
constexpr std::string_view kVersion = "#version 300 es\n";

/// The domains are those of the GLSL ES 3.00 specification, chapter 8. An invocation reports only its first
/// failure, which is the cause of any later one.
constexpr std::string_view kPrelude = R"glsl(#version 310 es
precision highp float;
precision highp int;
layout(std430, binding = 0) buffer CheckResults { uint checkFailures[]; };
int failedCheck = -1;
bool isDiscarded = false;
// A checksum of the derivatives that this invocation has evaluated.
int derivativeChecksum = 0;
// The specification allows inversesqrt an error of 2 ULP, so a component of a normalized vector can exceed 1.
const float kUnitLength = 1.0000002;

void check(int index, bool isValid) { failedCheck = failedCheck < 0 && !isValid && !isDiscarded ? index : failedCheck; }
void recordDerivative(int index) { derivativeChecksum += isDiscarded ? 0 : index + 1; }

vec4 widen(float x) { return vec4(x); }
vec4 widen(vec2 x) { return x.xyxy; }
vec4 widen(vec3 x) { return x.xyzx; }
vec4 widen(vec4 x) { return x; }
// A compiler may assume that isnan and isinf are false, so this tests the exponent.
#define IS_FINITE(x) all(notEqual(floatBitsToUint(widen(x)) & 0x7f800000u, uvec4(0x7f800000u)))
#define IS_LESS(a, b) all(lessThan(widen(a), widen(b)))
#define IS_AT_MOST(a, b) all(lessThanEqual(widen(a), widen(b)))
#define IS_NONZERO(x) IS_LESS(0.0, abs(x))

#define DEFINE_UNARY(T, checkedName, name, isValid) T checkedName(int i, T x) { check(i, IS_FINITE(x) && isValid); return name(x); }
#define DEFINE_MIXED(T, S) \
  T checked_smoothstep(int i, S a, S b, T x) { check(i, IS_FINITE(x) && IS_LESS(a, b)); return smoothstep(a, b, x); } \
  T checked_clamp(int i, T x, S a, S b) { check(i, IS_FINITE(x) && IS_AT_MOST(a, b)); return clamp(x, a, b); } \
  T checked_mod(int i, T x, S y) { check(i, IS_FINITE(x) && IS_NONZERO(y)); return mod(x, y); } \
  T checked_min(int i, T x, S y) { check(i, IS_FINITE(x) && IS_FINITE(y)); return min(x, y); } \
  T checked_max(int i, T x, S y) { check(i, IS_FINITE(x) && IS_FINITE(y)); return max(x, y); }
#define DEFINE_ALL(T) \
  DEFINE_MIXED(T, T) \
  DEFINE_UNARY(T, checked_sqrt, sqrt, IS_AT_MOST(0.0, x)) \
  DEFINE_UNARY(T, checked_inversesqrt, inversesqrt, IS_LESS(0.0, x)) \
  DEFINE_UNARY(T, checked_log, log, IS_LESS(0.0, x)) \
  DEFINE_UNARY(T, checked_log2, log2, IS_LESS(0.0, x)) \
  DEFINE_UNARY(T, checked_asin, asin, IS_AT_MOST(abs(x), 1.0)) \
  DEFINE_UNARY(T, checked_acos, acos, IS_AT_MOST(abs(x), 1.0)) \
  DEFINE_UNARY(T, checked_atan, atan, true) \
  T checked_normalize(int i, T x) { check(i, IS_FINITE(x) && dot(x, x) > 0.0); return normalize(x) * kUnitLength; } \
  T checked_atan(int i, T y, T x) { check(i, IS_NONZERO(abs(x) + abs(y))); return atan(y, x); } \
  T checked_pow(int i, T x, T y) { check(i, IS_AT_MOST(0.0, x) && IS_LESS(0.0, max(x, y))); return pow(x, y); }
#define DEFINE_INTEGER(T) \
  T checked_clamp(int i, T x, T a, T b) { check(i, min(a, b) == a); return clamp(x, a, b); } \
  T checked_min(int i, T x, T y) { return min(x, y); } \
  T checked_max(int i, T x, T y) { return max(x, y); }
DEFINE_ALL(float) DEFINE_ALL(vec2) DEFINE_ALL(vec3) DEFINE_ALL(vec4)
DEFINE_MIXED(vec2, float) DEFINE_MIXED(vec3, float) DEFINE_MIXED(vec4, float)
DEFINE_INTEGER(int) DEFINE_INTEGER(ivec2)

#define checked_dFdx(i, x) (recordDerivative(i), dFdx(x))
#define checked_dFdy(i, x) (recordDerivative(i), dFdy(x))
#define checked_fwidth(i, x) (recordDerivative(i), fwidth(x))
vec4 checked_texture(int i, highp sampler2D image, vec2 uv) { recordDerivative(i); return texture(image, uv); }
#ifdef FRAGMENT_STAGE
vec4 checked_texture(int i, highp sampler2D image, vec2 uv, float bias) { recordDerivative(i); return texture(image, uv, bias); }
#endif
)glsl";

bool is_vertex_shader(const std::string& source) { return source.contains("gl_Position"); }

const std::regex& get_output_declaration_pattern() {
  static const std::regex pattern(R"(\bout (?:float|vec\d) (\w+);)");
  return pattern;
}

/// Defines `HAS_name` after the declaration of each output, which may be inside a conditional.
std::string mark_outputs(const std::string& source) {
  return std::regex_replace(source, get_output_declaration_pattern(), "$&\n#define HAS_$1\n");
}

/// Returns the call whose name starts at `start`, up to its closing parenthesis.
std::string get_call_text(const std::string& source, std::size_t start) {
  std::size_t end = source.find('(', start) + 1;
  for (int depth = 1; depth > 0 && end < source.size(); ++end) {
    if (source[end] == '(') ++depth;
    if (source[end] == ')') --depth;
  }
  return source.substr(start, end - start);
}

/// A constant expression cannot call a user-defined function.
bool is_in_constant_declaration(const std::string& source, std::size_t position) {
  const std::size_t statement_start = source.find_last_of(";{}", position) + 1;
  return source.substr(statement_start, position - statement_start).contains("const ");
}

}  // namespace

DomainChecker::DomainChecker() {
  interceptor_.transform_source = [this](const std::string& source) { return instrument_shader(source); };
  clear_failures();
}

std::vector<std::string> DomainChecker::take_failures() {
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  const auto* flags = static_cast<const GLuint*>(
      glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, kBufferBytes, GL_MAP_READ_BIT));
  if (flags == nullptr) throw std::runtime_error("DomainChecker requires OpenGL ES 3.1");
  std::vector<std::string> failures;
  for (std::size_t i = 0; i < descriptions_.size(); ++i) {
    if (flags[i] != 0) failures.push_back(descriptions_[i]);
  }
  glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
  clear_failures();
  return failures;
}

void DomainChecker::clear_failures() const {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, failure_buffer_.get_id());
  glBufferData(GL_SHADER_STORAGE_BUFFER, kBufferBytes, std::vector<GLuint>(kMaxCheckCount).data(),
               GL_DYNAMIC_READ);
}

int DomainChecker::register_check(const std::string& description) {
  const auto index = std::ranges::find(descriptions_, description) - descriptions_.begin();
  if (index == std::ssize(descriptions_)) descriptions_.push_back(description);
  if (descriptions_.size() > kMaxCheckCount) throw std::length_error("kMaxCheckCount is too small");
  return static_cast<int>(index);
}

std::string DomainChecker::instrument_shader(const std::string& source) {
  if (!source.starts_with(kVersion)) return source;
  std::string prelude(kPrelude);
  if (!is_vertex_shader(source)) prelude.insert(prelude.find('\n') + 1, "#define FRAGMENT_STAGE\n");
  // A discarded invocation keeps running, so that it can take part in the comparison of the checksums.
  return prelude + "#define main uncheckedMain\n#define discard isDiscarded = true\n" +
         mark_outputs(instrument_calls(source.substr(kVersion.size()))) + "\n#undef main\n#undef discard\n" +
         generate_main(source);
}

std::string DomainChecker::instrument_calls(const std::string& source) {
  static const std::regex call(
      R"(\b(smoothstep|clamp|mod|min|max|sqrt|inversesqrt|log2?|asin|acos|atan|normalize|pow|dFd[xy]|fwidth|texture)\()");
  std::string output;
  std::size_t copied_count = 0;
  for (std::sregex_iterator match(source.begin(), source.end(), call), end; match != end; ++match) {
    const std::size_t position = match->position();
    if (is_in_constant_declaration(source, position)) continue;
    output += source.substr(copied_count, position - copied_count);
    output += std::format("checked_{}{},", match->str(), register_check(get_call_text(source, position)));
    copied_count = position + match->length();
  }
  return output + source.substr(copied_count);
}

std::string DomainChecker::generate_main(const std::string& source) {
  std::string body = "uncheckedMain();\n";
  const auto add_check = [&](const std::string& condition, const std::string& description) {
    body += std::format("check({}, {});\n", register_check(description), condition);
  };
  for (std::sregex_iterator match(source.begin(), source.end(), get_output_declaration_pattern()), end;
       match != end; ++match) {
    body += std::format("#ifdef HAS_{}\n", match->str(1));
    add_check(std::format("IS_FINITE({})", match->str(1)), "non-finite " + match->str(1));
    body += "#endif\n";
  }
  if (is_vertex_shader(source)) {
    add_check("IS_FINITE(gl_Position)", "non-finite gl_Position");
  } else {
    add_check("fwidth(float(derivativeChecksum)) == 0.0", "derivative in non-uniform control flow");
  }
  body += "if (failedCheck >= 0) checkFailures[failedCheck] = 1u;\n";
  if (!is_vertex_shader(source)) body += "if (isDiscarded) discard;\n";
  return "void main() {\n" + body + "}\n";
}

}  // namespace swish::test
