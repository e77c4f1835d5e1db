#include "SplinelaySideFiles.h"

#include "SplinelayFiles.h"

std::string FSplinelaySideFiles::Add(const std::string& Name, const char* Extension, std::string Bytes)
{
	using namespace Splinelay;

	for (int32 Number = 1;; ++Number)
	{
		const std::string Own = MakePlainName(Name) + (Number > 1 ? "_" + std::to_string(Number) : "") + Extension;
		if (!TakenNames.insert(ToLowerCase(Own)).second)
		{
			continue;
		}
		std::string Beside = GetStem(Scene) + "_files/" + Own;
		const FString Path = GetPathBeside(Scene, Beside);
		if (!IsFileThere(Path))
		{
			Pending.push_back({Path, MoveTemp(Bytes)});
			return Beside;
		}
		if (TArray<FString> Unused; LoadFile(Path, Unused) == Bytes)
		{
			return Beside;
		}
	}
}

bool FSplinelaySideFiles::SaveWithScene(const std::string& SceneText, TArray<FString>& OutErrors) const
{
	size_t Written = 0;
	while (Written < Pending.size() && Splinelay::SaveFile(Pending[Written].Path, Pending[Written].Bytes, OutErrors))
	{
		++Written;
	}
	if (Written == Pending.size() && Splinelay::SaveFile(Scene, SceneText, OutErrors))
	{
		return true;
	}
	for (size_t Index = 0; Index < Written; ++Index)
	{
		Splinelay::RemoveFile(Pending[Index].Path);
	}
	return false;
}
