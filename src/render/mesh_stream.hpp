#pragma once

#include "render/device.hpp"

namespace swish {

/// Uploads and draws meshes. Each mesh of a frame has its own buffers, which are reused only `kFrameCount`
/// frames later, because a write to a buffer that the GPU still reads makes the driver wait or copy.
class MeshStream {
 public:
  explicit MeshStream(Device& device) : device_(device) {}

  void start_frame() {
    frame_index_ = (frame_index_ + 1) % kFrameCount;
    upload_count_ = 0;
  }
  /// Returns `mesh` with its `upload_index`, unless all its data is immutable.
  Mesh upload_mesh(Mesh mesh);
  void draw_mesh(const Mesh& mesh);
  void release_buffers() { buffers_.clear(); }

 private:
  static constexpr int kFrameCount = 3;

  Device& device_;
  /// Interleaves the frames: upload `i` uses element `i * kFrameCount + frame_index_`.
  std::vector<gl::MeshBuffers> buffers_;
  int frame_index_ = 0;
  int upload_count_ = 0;
};

}  // namespace swish
