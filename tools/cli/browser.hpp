#pragma once

#include <string>
#include <vector>

namespace hashlife::cli {

/// The commands that may open an address, each as its words, in the order in which to try them.
/// `setting` is $BROWSER, or null: commands between colons, in which %s stands for the address.
[[nodiscard]] std::vector<std::vector<std::string>> browser_commands(const char* setting,
                                                                     const std::string& address);

}  // namespace hashlife::cli
