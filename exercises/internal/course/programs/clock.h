// For the harnesses that time an answer.
#pragma once

#include <chrono>

// now returns the host's clock in microseconds. It follows the estimates of the work that the host waits for.
static double now() {
    auto sinceStart = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::micro>(sinceStart).count();
}
