// For test-record-command.c: hot END [STEPS]
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace work {
volatile long sink;
void *volatile kept;

[[gnu::noinline]] void grind(long steps) { for (long i = 0; i < steps; i++) sink = sink * 3 + i; }
[[gnu::noinline]] void hoard() { for (int i = 0; i < 2000; i++) kept = std::malloc(4000); }
[[gnu::noinline]] void doze() { usleep(200000); sink = 0; }
}

static void announce() { std::fclose(std::fopen("ready", "w")); }

// Whether perf has begun to write samples into the recording's scratch folder.
static bool is_watched() { return std::system("find tmp -name perf.data -size +999k | grep -q .") == 0; }

int main(int argc, char **argv) {
  const auto ends_by = [&](const char *word) { return std::strcmp(argv[1], word) == 0; };

  work::hoard();
  work::grind(argc > 2 ? std::atol(argv[2]) : 60000000);
  announce();
  if (ends_by("sleep")) work::doze();
  if (ends_by("crash")) *static_cast<volatile int *>(nullptr) = 0;
  alarm(120);
  while (ends_by("never") || ends_by("watched")) {
    work::grind(60000000);
    if (ends_by("watched") && is_watched()) announce();
  }
  std::puts("done");
  return 3;
}
