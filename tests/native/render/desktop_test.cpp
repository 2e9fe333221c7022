#include <stb_image_write.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "hosts/desktop/viewer.hpp"
#include "offscreen_renderer.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

using namespace std::string_literals;

class TempFile {
 public:
  explicit TempFile(const std::string& bytes) : path_(testing::TempDir() + "swish test é XXXXXX") {
    close(mkstemp(path_.data()));
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile() { std::remove(path_.c_str()); }

  [[nodiscard]] const std::string& get_path() const { return path_; }

 private:
  std::string path_;
};

void append_bytes(void* bytes, void* data, int count) {
  static_cast<std::string*>(bytes)->append(static_cast<char*>(data), count);
}

std::string encode_png(const Bitmap& bitmap) {
  std::string bytes;
  stbi_write_png_to_func(append_bytes, &bytes, bitmap.size.x, bitmap.size.y, 4, bitmap.pixels.data(), 0);
  return bytes;
}

std::string encode_jpeg(const Bitmap& bitmap, int orientation) {
  std::string bytes;
  stbi_write_jpg_to_func(append_bytes, &bytes, bitmap.size.x, bitmap.size.y, 4, bitmap.pixels.data(), 100);
  // An APP1 segment, a big-endian TIFF header, and a directory of one entry: the orientation.
  std::string exif =
      "\xFF\xE1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08"
      "\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0"s;
  exif[exif.find('?')] = static_cast<char>(orientation);
  return bytes.insert(2, exif);
}

std::string get_load_error(const std::string& path) { return load_image(path).error_or("no error"); }

TEST(ImageFile, AppliesAllEightExifOrientations) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    // The EXIF standard's table gives the edges at which the stored rows and columns begin.
    const auto stored = [orientation](glm::vec2 p) {
      const glm::vec2 q = 1.F - p;
      return sample_wave_pattern(std::array<glm::vec2, 8>{
          {p, {q.x, p.y}, q, {p.x, q.y}, {p.y, p.x}, {q.y, p.x}, {q.y, q.x}, {p.y, q.x}}}[orientation - 1]);
    };
    const TempFile file(encode_jpeg(
        rasterize_pattern(orientation < 5 ? glm::ivec2(48, 32) : glm::ivec2(32, 48), stored), orientation));
    EXPECT_LE(
        compare_bitmaps(load_image(file.get_path()).value(), rasterize_pattern({48, 32}, sample_wave_pattern))
            .max,
        6)
        << orientation;
  }
}

TEST(ImageFile, ColorsArePremultiplied) {
  const TempFile file(encode_png(rasterize_pattern({1, 1}, make_solid_pattern({1, 0.5F, 0, 0.2F}))));
  EXPECT_EQ(get_pixel(load_image(file.get_path()).value(), {0, 0}), glm::vec4(51, 26, 0, 51));
}

TEST(ImageFile, ErrorNamesTheFileAndTheCause) {
  for (const std::string& bytes :
       {""s, "<!doctype html><title>404</title>"s,
        encode_png(rasterize_pattern({32, 32}, sample_wave_pattern)).substr(0, 90)}) {
    const TempFile file(bytes);
    EXPECT_TRUE(get_load_error(file.get_path()).starts_with(file.get_path() + " is not an image"))
        << get_load_error(file.get_path());
  }
  EXPECT_EQ(get_load_error("no such file"), "Cannot open no such file: No such file or directory.");
}

[[noreturn]] void print_load_error_under_memory_limit(const std::string& path) {
  // The limit is relative to the memory that is already mapped, which is very large under a sanitizer.
  rlim_t page_count = 0;
  std::ifstream("/proc/self/statm") >> page_count;
  const rlim_t bytes = page_count * getpagesize() + (rlim_t{64} << 20);
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
  std::fputs(get_load_error(path).c_str(), stderr);
  _exit(0);
}

TEST(ImageFileDeathTest, OversizedDimensionsAreRejectedBeforeDecoding) {
  std::string jpeg_bytes = encode_jpeg(rasterize_pattern({8, 8}, sample_wave_pattern), 1);
  jpeg_bytes.replace(jpeg_bytes.find("\xFF\xC0") + 5, 4, "\x4E\x20\x4E\x20");
  const TempFile jpeg_file(jpeg_bytes);
  EXPECT_EXIT(print_load_error_under_memory_limit(jpeg_file.get_path()), testing::ExitedWithCode(0),
              "20000 x 20000 pixels, over the limit");
  std::string png_bytes = encode_png(rasterize_pattern({8, 8}, sample_wave_pattern));
  png_bytes.replace(16, 8, "\0\1\0\0\0\1\0\0"s);
  const TempFile file(png_bytes);
  EXPECT_EXIT(print_load_error_under_memory_limit(file.get_path()), testing::ExitedWithCode(0),
              "268 megapixels");
}

TEST(ImageFile, ResizeToCoverCropsAroundTheCenter) {
  const Bitmap center_crop =
      rasterize_pattern({50, 50}, [](glm::vec2 uv) { return sample_wave_pattern({(uv.x + 1) / 3, uv.y}); });
  EXPECT_LE(compare_bitmaps(resize_to_cover(rasterize_pattern({300, 100}, sample_wave_pattern), {50, 50}),
                            center_crop)
                .max,
            8);
  for (const glm::ivec2 size : {glm::ivec2(1), {5000, 1}, {2, 3000}})
    EXPECT_EQ(
        std::ranges::min(
            resize_to_cover(rasterize_pattern(size, make_solid_pattern(glm::vec4(1))), {120, 80}).pixels),
        255)
        << size.x;
}

class DesktopViewer : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(viewer_.open_image(TempFile(encode_png(image_)).get_path())); }

  Bitmap draw_frame(Uint32 elapsed_ms = 0) {
    time_ms_ += elapsed_ms;
    viewer_.draw_frame(time_ms_ / 1000.0);
    return read_pixels(0, image_.size);
  }
  void send_event(SDL_Event event) {
    event.common.timestamp = time_ms_;
    viewer_.handle_event(event);
  }
  void send_key(SDL_Keycode code) {
    SDL_Event event{SDL_KEYDOWN};
    event.key.keysym.sym = code;
    send_event(event);
  }
  void send_button(Uint32 type, glm::ivec2 position, Uint8 button_id = SDL_BUTTON_LEFT) {
    SDL_Event event{type};
    event.button.button = button_id;
    event.button.x = position.x;
    event.button.y = position.y;
    send_event(event);
  }
  void send_motion(glm::ivec2 position) {
    SDL_Event event{SDL_MOUSEMOTION};
    event.motion.x = position.x;
    event.motion.y = position.y;
    send_event(event);
  }
  void send_window_event(Uint8 event_id) {
    SDL_Event event{SDL_WINDOWEVENT};
    event.window.event = event_id;
    send_event(event);
  }
  void set_effects(EffectList effects) {
    for (const EffectName effect : kBasicEffects) {
      if (viewer_.get_scene().get_settings().effect.contains(effect) != effects.contains(effect))
        send_key(SDLK_1 + std::to_underlying(effect));
    }
  }
  [[nodiscard]] float get_focal_scale() const {
    return dynamic_cast<Ripple&>(*viewer_.get_scene().get_pipeline().find_effect(EffectName::kRipple))
        .get_pose()
        .projection[0][0];
  }

  Viewer viewer_{get_offscreen_window()};
  Bitmap image_ = rasterize_pattern({240, 160}, sample_wave_pattern);
  Uint32 time_ms_ = 5000;
};

TEST_F(DesktopViewer, KeepsTheCurrentImageWhenAFileIsInvalid) {
  EXPECT_LE(compare_bitmaps(draw_frame(), image_).max, 4);
  EXPECT_NE(viewer_.open_image(TempFile("plain text").get_path()).error_or("").find("is not an image"),
            std::string::npos);
  EXPECT_LE(compare_bitmaps(draw_frame(), image_).max, 4);
  EXPECT_FALSE(viewer_.get_scene().is_moving());
}

TEST_F(DesktopViewer, HoverStirsAndRKeyResets) {
  set_effects(kStir);
  send_motion({60, 80});
  draw_frame(17);
  send_motion({160, 80});
  EXPECT_GT(compare_bitmaps(draw_frame(50), image_).max, 20);
  send_key(SDLK_r);
  EXPECT_LE(compare_bitmaps(draw_frame(17), image_).max, 4);
}

TEST_F(DesktopViewer, OnlyALeftDragThatKeepsTheFocusCuts) {
  set_effects(kSlice);
  send_button(SDL_MOUSEBUTTONDOWN, {20, 30}, SDL_BUTTON_RIGHT);
  send_button(SDL_MOUSEBUTTONUP, {220, 130}, SDL_BUTTON_RIGHT);
  send_button(SDL_MOUSEBUTTONDOWN, {20, 30});
  send_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
  send_button(SDL_MOUSEBUTTONUP, {220, 130});
  EXPECT_FALSE(viewer_.get_scene().is_modified());
  send_button(SDL_MOUSEBUTTONDOWN, {20, 30});
  send_button(SDL_MOUSEBUTTONUP, {220, 130});
  EXPECT_GT(compare_bitmaps(draw_frame(200), image_).max, 20);
}

TEST_F(DesktopViewer, WheelZoomsTheSheetAndKeysChangeSettings) {
  set_effects(kRipple);
  const float before = get_focal_scale();
  SDL_Event wheel{SDL_MOUSEWHEEL};
  wheel.wheel.y = 2;
  send_event(wheel);
  EXPECT_GT(get_focal_scale(), before);
  send_key(SDLK_f);
  EXPECT_EQ(viewer_.get_scene().get_settings().view, View::kField);
  for (std::size_t press = 1; press <= kPresets.size(); ++press) {
    const Preset& preset = kPresets[press % kPresets.size()];
    send_key(SDLK_p);
    EXPECT_EQ(viewer_.get_scene().get_settings().effect, preset.settings.effect) << preset.name;
  }
}

TEST_F(DesktopViewer, ArrowKeysAndCutsNavigateBetweenTwoFiles) {
  const Bitmap second = rasterize_pattern(image_.size, make_solid_pattern({0, 0, 1, 1}));
  ASSERT_TRUE(viewer_.open_image(TempFile(encode_png(second)).get_path()));
  const auto draw_until_idle = [this] {
    for (int frame = 0; frame < 50 && viewer_.get_scene().is_moving(); ++frame) draw_frame(200);
    return draw_frame();
  };
  EXPECT_LE(compare_bitmaps(draw_frame(), second).max, 4);
  send_key(SDLK_LEFT);
  EXPECT_LE(compare_bitmaps(draw_until_idle(), image_).max, 4);
  send_button(SDL_MOUSEBUTTONDOWN, {220, 30});
  send_button(SDL_MOUSEBUTTONUP, {20, 130});
  EXPECT_LE(compare_bitmaps(draw_until_idle(), second).max, 4);
}

TEST_F(DesktopViewer, ResizesWithTheWindow) {
  SDL_SetWindowSize(get_offscreen_window().get_handle(), 80, 160);
  send_window_event(SDL_WINDOWEVENT_SIZE_CHANGED);
  viewer_.draw_frame(0);
  const Bitmap center_crop =
      rasterize_pattern({80, 160}, [](glm::vec2 uv) { return sample_wave_pattern({(uv.x + 1) / 3, uv.y}); });
  EXPECT_LE(compare_bitmaps(read_pixels(0, {80, 160}), center_crop).max, 4);
  SDL_SetWindowSize(get_offscreen_window().get_handle(), 240, 160);
}

}  // namespace
}  // namespace swish::test
