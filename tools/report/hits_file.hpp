// Where a search's hits may go, for the command line and Python alike.
#pragma once

#include <string>
#include <vector>

namespace hashlife::report {

/// Throws InputError if the path names another format than RLE, or is one of the `inputs`, among
/// which "-" is standard input. Throws OutputError if it cannot be written.
void check_hits_file(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace hashlife::report
