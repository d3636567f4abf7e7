// Prints Forestall's advice, a line for each robot in each message. It reads protobuf, and JSON too,
// since both have one schema. docs/library.md says how to build it.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include <google/protobuf/util/json_util.h>

#include "advice.pb.h"

static bool parse(const std::string& datagram, forestall::Advice* advice) {
  if (datagram[0] != '{') return advice->ParseFromString(datagram);
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;  // Later releases may add some.
  return google::protobuf::util::JsonStringToMessage(datagram, advice, options).ok();
}

// A team's software would hand each point to its path planner here, and take back every robot that
// the list no longer names. It must also do so after 0.15 s with no message.
static void act_on(const forestall::Advice& advice) {
  for (const forestall::AdviceCover& cover : advice.counter()) {
    if (cover.point_size() != 2) continue;
    std::printf("robot %u: %s at %.3f %.3f by %.3f, in %.1f s%s\n", cover.robot(),
                cover.job().c_str(), cover.point(0), cover.point(1), cover.by(),
                cover.by() - advice.time(), advice.kicked() ? ", kicked" : "");
  }
}

int main(int argc, char** argv) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  address.sin_port = htons(argc > 1 ? std::atoi(argv[1]) : 10100);
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_DGRAM, 0);
  if (bind(listener, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
      getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    std::perror("Cannot listen on that port");
    return 1;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  std::printf("Listening on port %d\n", ntohs(address.sin_port));

  static char buffer[65536];
  for (ssize_t length; (length = recv(listener, buffer, sizeof buffer, 0)) >= 0;) {
    forestall::Advice advice;
    if (parse(std::string(buffer, length), &advice)) act_on(advice);
    else std::fputs("A datagram was not advice.\n", stderr);
  }
  std::perror("Cannot receive");
  return 1;
}
