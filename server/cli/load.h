#pragma once

// Reads the files that flags name, and prints their warnings.

#include "cli/commands.h"
#include "formats/config_toml.h"
#include "formats/match.h"
#include "formats/table_options.h"

namespace camdirector {

/// For a match's level. Filming it offline need not keep real time, and a server judges for itself.
inline constexpr Limits kOfflineLimits{.level_overlap = SIZE_MAX};

/// `file` is read if the flags name no other.
LoadedConfig LoadConfig(const ConfigFlags& flags, const Limits& limits = {},
                        TextFile file = {"config"});

/// The flag's level, or else the config's. Null if neither names one.
std::shared_ptr<const LevelFile> LoadLevel(const ConfigFlags& flags, const LoadedConfig& loaded,
                                           const Limits& limits = {});

TableOptions OptionsOf(const TableFlags& flags);

Match LoadMatch(const MatchFlags& flags, const LoadedConfig& loaded);

/// It is no flag, since a command line is visible to every user of a machine.
std::optional<std::string> SecretFromEnvironment();

/// Warns of each item of a camera's targets that nothing in the match has.
void WarnOfUnmatchedTargets(const v1::SessionConfig& config, const Match& match);

/// `name` is one of the values of --axes; empty gives unspecified.
v1::Axes AxesNamed(const std::string& name);

}  // namespace camdirector
