#include "viewer/server.hpp"

#include <absl/strings/str_format.h>
#include <httplib.h>

#include <random>
#include <thread>

#include "hashlife/error.hpp"
#include "viewer/page_files.hpp"

namespace hashlife::viewer {
namespace {

constexpr std::size_t max_request_bytes = std::size_t{64} << 20;

std::string random_token() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

/// Takes the same time wherever the texts differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

void serve_file(std::string_view name, httplib::Response& response) {
  response.status = 404;
  for (const auto& [file, contents] : viewer_page_files()) {
    if (file != (name.empty() ? "index.html" : name)) continue;
    const std::string extension(file.substr(file.rfind('.') + 1));
    response.status = 200;
    response.set_content(
        std::string(contents),
        "text/" + (extension == "js" ? "javascript" : extension) + "; charset=utf-8");
  }
}

}  // namespace

struct Server::Parts {
  explicit Parts(Session& served) : session(served) {}

  /// The status with which to refuse a request before its body is read; 0 to accept it.
  [[nodiscard]] int refusal(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const std::string suffix = ":" + std::to_string(port);
    const bool ours =
        (host == "127.0.0.1" + suffix || host == "localhost" + suffix) &&
        (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
    if (!ours || !starts_with_secret(request.path, prefix)) return 403;
    // The limit on size holds only for a body whose plain length is declared.
    const bool undeclared = request.has_header("Transfer-Encoding") ||
                            request.has_header("Content-Encoding") ||
                            (request.method != "GET" && !request.has_header("Content-Length"));
    return undeclared ? 411 : 0;
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    Reply reply = session.handle(
        {request.matches[1], {request.params.begin(), request.params.end()}, request.body});
    response.status = reply.status;
    response.set_header("Content-Type", reply.type);
    response.body = std::move(reply.body);
  }

  Session& session;
  std::string prefix = "/" + random_token() + "/";
  int port = 0;
  httplib::Server http;
  std::atomic<bool> ended = false;
  std::thread listener;
};

Server::Server(Session& session, int port) : parts_(std::make_unique<Parts>(session)) {
  Parts& parts = *parts_;
  httplib::Server& http = parts.http;
  // The default options would let a second program share the port.
  http.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  });
  http.set_tcp_nodelay(true).set_payload_max_length(max_request_bytes);
  http.set_keep_alive_max_count(100'000).set_keep_alive_timeout(1);
  http.set_default_headers({{"Content-Security-Policy",
                             "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
                            {"Referrer-Policy", "same-origin"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Cache-Control", "no-store"}});
  http.set_pre_routing_handler(
      [&parts](const httplib::Request& request, httplib::Response& response) {
        const int status = parts.refusal(request);
        if (status == 0) return httplib::Server::HandlerResponse::Unhandled;
        response.status = status;
        response.set_content("Open the address that 'hashlife view' printed.\n", "text/plain");
        return httplib::Server::HandlerResponse::Handled;
      });
  http.Get(parts.prefix + "([a-z.]*)",
           [](const httplib::Request& request, httplib::Response& response) {
             serve_file(request.matches[1].str(), response);
           });
  http.Post(parts.prefix + "api/([a-z]+)",
            [&parts](const httplib::Request& request, httplib::Response& response) {
              parts.answer(request, response);
            });

  const std::string loopback = "127.0.0.1";
  parts.port = port == 0 ? http.bind_to_any_port(loopback) : port;
  if (parts.port < 0 || (port != 0 && !http.bind_to_port(loopback, port))) {
    throw OutputError("cannot listen on port " + std::to_string(port) + "; is it in use?");
  }
  parts.listener = std::thread([&parts] {
    parts.http.listen_after_bind();
    parts.ended = true;
  });
}

Server::~Server() {
  // A stop is lost if it comes before listening has begun, and a cancel if it comes between jumps.
  for (bool stopped = false; !parts_->ended;
       std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    parts_->session.cancel();
    if (parts_->http.is_running() && !std::exchange(stopped, true)) parts_->http.stop();
  }
  parts_->listener.join();
}

std::string Server::address() const {
  return "http://127.0.0.1:" + std::to_string(parts_->port) + parts_->prefix;
}

}  // namespace hashlife::viewer
