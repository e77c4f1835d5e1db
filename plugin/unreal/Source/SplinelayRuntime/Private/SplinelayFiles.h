// Whole files. A relative path starts at the project's folder.
#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/preset.h"

#include <optional>
#include <string>

namespace Splinelay
{
FString GetFullPath(const FString& Path);
/** Gives the path by which the file is found from the project's folder, also on another machine. */
FString GetProjectPath(const FString& Path);
/** Gives the full path of what a file names. */
FString GetPathBeside(const FString& File, const std::string& Name);
/** These two change paths that start at the folder of the file From, so that they start at the folder of To. With an
 * empty From they change nothing. */
void MovePath(std::string& Path, const FString& From, const FString& To);
void MovePaths(splinelay::host::Preset& Preset, const FString& From, const FString& To);

/** Gives a short name of letters, digits and underscores, which suits both a file and an asset. */
std::string MakePlainName(const std::string& Name);
/** Gives a file's name without its folder and its extension. */
std::string GetStem(const FString& File);

std::string ToLowerCase(std::string Text);
bool IsToml(const std::string& Path);
bool IsFileThere(const FString& Path);
void RemoveFile(const FString& Path);
/** After a failure, both add a warning. */
std::optional<std::string> LoadFile(const FString& Path, TArray<FString>& OutWarnings);
bool SaveFile(const FString& Path, const std::string& Bytes, TArray<FString>& OutWarnings);

/** Reads a file that a scene links to. A scene and its TOML presets are trusted like build scripts, but any other
 * file must lie in the project or in the scene's folder, because a Dagor class may have included it. */
std::optional<std::string> LoadLinkedFile(const FString& Scene, const std::string& Name);

/** A Dagor class in the project may include any of the project's files, and any other only those in its own folder. */
splinelay::host::Preset ReadPreset(const std::string& Bytes, const FString& Path, splinelay::host::Status& OutStatus);
} // namespace Splinelay
