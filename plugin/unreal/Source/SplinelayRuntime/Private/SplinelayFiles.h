// Whole files. A relative path starts at the project's folder.
#pragma once

#include "CoreMinimal.h"

#include <optional>
#include <string>

namespace Splinelay
{
/** After a failure, both add a warning. */
std::optional<std::string> LoadFile(const FString& Path, TArray<FString>& OutWarnings);
bool SaveFile(const FString& Path, const std::string& Bytes, TArray<FString>& OutWarnings);
} // namespace Splinelay
