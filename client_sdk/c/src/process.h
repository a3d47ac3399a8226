#pragma once

// How the library's threads outlive the module that called it, and the end of the process.

#include "camdirector/connection.h"

namespace camdirector::c {

/// The thread for a new client's socket, or null if the client is to have one of its own.
std::shared_ptr<client::IoThread> SharedIoThread();

/// Whether the system has already killed the other threads, which may have held a client's locks.
bool ProcessIsEnding();

}  // namespace camdirector::c
