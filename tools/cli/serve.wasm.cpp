#include "cli/serve.hpp"

#include "hashlife/error.hpp"

namespace hashlife::cli {

Exit serve(const Arguments& /*arguments*/, const viewer::Settings& /*settings*/, int /*port*/) {
  throw InputError(
      "'view' is not in the package for Node.js; the viewer's standalone page does the same in any "
      "browser");
}

}  // namespace hashlife::cli
