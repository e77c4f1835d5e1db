#include "SplinelayFiles.h"

#include "HAL/FileManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

namespace Splinelay
{
static FString GetFullPath(const FString& Path)
{
	return FPaths::ConvertRelativePathToFull(FPaths::ConvertRelativePathToFull(FPaths::ProjectDir()), Path);
}

std::optional<std::string> LoadFile(const FString& Path, TArray<FString>& OutWarnings)
{
	TArray<uint8> Bytes;
	if (!FFileHelper::LoadFileToArray(Bytes, *GetFullPath(Path), 0))
	{
		OutWarnings.Add(FString::Printf(TEXT("Cannot read %s."), *GetFullPath(Path)));
		return std::nullopt;
	}
	return std::string(Bytes.GetData(), Bytes.GetData() + Bytes.Num());
}

bool SaveFile(const FString& Path, const std::string& Bytes, TArray<FString>& OutWarnings)
{
	// Written beside the file first, so that a full disk cannot leave half of it.
	const FString FullPath = GetFullPath(Path);
	const FString Draft = FullPath + TEXT(".splinelay");
	const TArrayView<const uint8> View(reinterpret_cast<const uint8*>(Bytes.data()), static_cast<int32>(Bytes.size()));
	if (Path.IsEmpty() || !FFileHelper::SaveArrayToFile(View, *Draft) ||
		!IFileManager::Get().Move(*FullPath, *Draft, /*Replace=*/true, /*EvenIfReadOnly=*/false,
			/*Attributes=*/false, /*bDoNotRetryOrError=*/true))
	{
		OutWarnings.Add(FString::Printf(TEXT("Cannot write %s."), *FullPath));
		return false;
	}
	return true;
}
} // namespace Splinelay
