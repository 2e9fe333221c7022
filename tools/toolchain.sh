# shellcheck shell=bash
# Finds or installs what ./dev needs. Each require_* function does nothing when its requirement is met.

export SWISH_TOOLCHAIN=${SWISH_TOOLCHAIN:-$PWD/.toolchain}
readonly EMSCRIPTEN_VERSION=6.0.5 LLVM_VERSION=22 MIN_NODE_VERSION=26
readonly EMSDK_DIRECTORY=$SWISH_TOOLCHAIN/emsdk-$EMSCRIPTEN_VERSION
# Holds the configuration and the npm dependencies of an Emscripten that was installed from source.
readonly SOURCE_INSTALL_DIRECTORY=$SWISH_TOOLCHAIN/emscripten-support-$EMSCRIPTEN_VERSION

log_step() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
exit_with_error() { printf 'Error: %s\n' "$*" >&2 && exit 1; }
has_command() { command -v "$1" >/dev/null; }

# require_packages DESCRIPTION DEBIAN_PACKAGE...
require_packages() {
  local description=$1 missing=() package sudo=()
  shift
  if ! has_command dpkg-query; then
    log_step "Expecting $description from your system's packages (on Debian: $*)"
    return
  fi
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -eq 0 ] && return
  log_step "Installing $description with apt: ${missing[*]}"
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  { "${sudo[@]}" apt-get update -q &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}"; } ||
    exit_with_error "apt could not install ${missing[*]}. Install them, then run again."
}

# require_commands NAME..., where each command comes from the Debian package of the same name.
require_commands() {
  local name
  for name; do
    has_command "$name" || require_packages "$name" "$name"
    has_command "$name" || exit_with_error "$name is not on PATH. Install it, then run again."
  done
}

# CMakeLists.txt checks the versions of CMake and GCC.
require_cmake() {
  has_command cmake || exit_with_error "cmake is not on PATH. Install CMake 4.4 or later, then run again."
  require_commands make git
}

require_node_modules() {
  local version
  version=$(node -p 'parseInt(process.versions.node)' 2>/dev/null) || true
  [ "${version:-0}" -ge $MIN_NODE_VERSION ] ||
    exit_with_error "Node.js $MIN_NODE_VERSION or later is required, but PATH has ${version:-none}."
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    log_step "Installing the pinned npm packages into node_modules"
    npm ci --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock
  fi
}

# Both installers write Emscripten's configuration file last, so that file marks a complete installation.
install_emsdk() {
  log_step "Installing Emscripten $EMSCRIPTEN_VERSION with emsdk into $EMSDK_DIRECTORY (1.5 GB)"
  rm -rf "$EMSDK_DIRECTORY"
  git clone -q --depth 1 --branch $EMSCRIPTEN_VERSION https://github.com/emscripten-core/emsdk "$EMSDK_DIRECTORY" &&
    "$EMSDK_DIRECTORY/emsdk" install $EMSCRIPTEN_VERSION &&
    "$EMSDK_DIRECTORY/emsdk" activate $EMSCRIPTEN_VERSION
}

# install_emscripten_from_source SOURCE_DIRECTORY
install_emscripten_from_source() {
  log_step "emsdk is unavailable. Installing Emscripten $EMSCRIPTEN_VERSION from source, with LLVM $LLVM_VERSION"
  # npm's binaryen lacks wasm-emscripten-finalize, which our link options never invoke.
  npm install --prefix "$SOURCE_INSTALL_DIRECTORY" --ignore-scripts --no-audit --no-fund \
    binaryen@132.0.0 acorn@8.17.0 acorn-import-phases@1.0.4
  ln -sfn "$SOURCE_INSTALL_DIRECTORY/node_modules" "$1/node_modules"
  python3 "$1/tools/maint/create_entry_points.py"
  python3 "$1/tools/maint/create_dom_pk_codes.py" >/dev/null 2>&1
  cat >"$SOURCE_INSTALL_DIRECTORY/.emscripten" <<CONFIG
LLVM_ROOT = '/usr/lib/llvm-$LLVM_VERSION/bin'
BINARYEN_ROOT = '\$CFGDIR/node_modules/binaryen'
CONFIG
}

# Puts Emscripten on PATH, for the rest of the calling shell.
activate_emscripten() {
  require_commands python3
  if [ -e "$EMSDK_DIRECTORY/.emscripten" ] || { [ ! -e "$SOURCE_INSTALL_DIRECTORY/.emscripten" ] && install_emsdk; }; then
    export PATH=$EMSDK_DIRECTORY/upstream/emscripten:$PATH EM_CONFIG=$EMSDK_DIRECTORY/.emscripten
  else
    local source_directory
    source_directory=$(tools/fetch-source emscripten)
    require_packages "LLVM $LLVM_VERSION" {clang,lld,llvm}-$LLVM_VERSION
    [ -e "$SOURCE_INSTALL_DIRECTORY/.emscripten" ] || install_emscripten_from_source "$source_directory"
    # The sanity check only warns that upstream builds this release with a development version of LLVM.
    export PATH=$source_directory:$PATH EM_CONFIG=$SOURCE_INSTALL_DIRECTORY/.emscripten EMCC_SKIP_SANITY_CHECK=1
  fi
  local sdl_directory
  sdl_directory=$(tools/fetch-source sdl2)
  export EM_CACHE=$SWISH_TOOLCHAIN/cache-$EMSCRIPTEN_VERSION
  if [ ! -e "$EM_CACHE/sysroot/lib/wasm32-emscripten/lto/libSDL2.a" ]; then
    log_step "Building Emscripten's SDL2 port (once)"
    EMCC_LOCAL_PORTS=sdl2=$sdl_directory embuilder --lto build sysroot sdl2
  fi
}

require_native_libraries() {
  require_cmake
  require_packages "the native libraries" libsdl2-dev libgles-dev libegl-dev libegl-mesa0 libgl1-mesa-dri \
    libexif-dev libgtest-dev glslang-tools
}

require_chromium() { [ -n "${CHROMIUM:-}" ] || require_commands chromium; }

# A failure is not fatal, because the tests skip a browser engine that is missing.
try_install_other_browsers() {
  (require_packages "Firefox and WebKit" firefox-esr webkit2gtk-driver xvfb xauth) || true
}
