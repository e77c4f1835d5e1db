#include "SplinelayFiles.h"

#include "GenericPlatform/GenericPlatformFile.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformFileManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "SplinelayConvert.h"

#include <algorithm>
#include <cctype>

namespace Splinelay
{
FString GetFullPath(const FString& Path)
{
	return FPaths::ConvertRelativePathToFull(FPaths::ConvertRelativePathToFull(FPaths::ProjectDir()), Path);
}

/** The result ends in a slash. */
static std::string GetFolder(const FString& File)
{
	const std::string Full = ToLibrary(GetFullPath(File));
	return Full.substr(0, Full.rfind('/') + 1);
}

/** Gives the way from a folder to a full path. One on another drive stays as it is. */
static std::string GetWay(const std::string& Folder, const std::string& Path)
{
	const auto Differs = std::mismatch(Folder.begin(), Folder.end(), Path.begin(), Path.end()).first;
	const size_t Shared = std::string(Folder.begin(), Differs).rfind('/') + 1;
	// Two shares of a network have only their first slashes in common.
	if (Shared == 0 || (Shared <= 2 && (Folder.rfind("//", 0) == 0 || Path.rfind("//", 0) == 0)))
	{
		return Path;
	}
	std::string Way;
	for (size_t Index = Shared; Index < Folder.size(); ++Index)
	{
		Way += Folder[Index] == '/' ? "../" : "";
	}
	return Way + Path.substr(Shared);
}

FString GetProjectPath(const FString& Path)
{
	return ToUnreal(GetWay(GetFolder(TEXT("any")), ToLibrary(GetFullPath(Path))));
}

FString GetPathBeside(const FString& File, const std::string& Name)
{
	return FPaths::ConvertRelativePathToFull(ToUnreal(GetFolder(File)), ToUnreal(Name));
}

void MovePath(std::string& Path, const FString& From, const FString& To)
{
	if (!Path.empty() && !From.IsEmpty() && GetFolder(From) != GetFolder(To))
	{
		Path = GetWay(GetFolder(To), ToLibrary(GetPathBeside(From, Path)));
	}
}

/** Moves the path that a key has in an inline table, as the library writes those. */
static void MovePathIn(std::string& Table, const std::string& Key, const FString& From, const FString& To)
{
	const std::string Opening = " " + Key + " = \"";
	const size_t Found = Table.find(Opening);
	if (Found == std::string::npos)
	{
		return;
	}
	const size_t Start = Found + Opening.size();
	const size_t Length = Table.find('"', Start) - Start;
	std::string Path = Table.substr(Start, Length);
	MovePath(Path, From, To);
	Table.replace(Start, Length, Path);
}

void MovePaths(splinelay::host::Preset& Preset, const FString& From, const FString& To)
{
	for (splinelay::host::PresetMesh& Named : Preset.meshes)
	{
		MovePath(Named.file, From, To);
	}
	for (auto& [Key, Table] : Preset.extras)
	{
		if (Key.rfind("meshes.", 0) == 0)
		{
			MovePathIn(Table, "file", From, To);
		}
		else if (Key.rfind("materials.", 0) == 0)
		{
			MovePathIn(Table, "texture", From, To);
		}
	}
}

std::string MakePlainName(const std::string& Name)
{
	constexpr size_t Longest = 60;
	std::string Plain = Name.substr(0, Longest);
	const auto IsOther = [](char Letter) {
		return !(
			(Letter >= '0' && Letter <= '9') || (Letter >= 'a' && Letter <= 'z') || (Letter >= 'A' && Letter <= 'Z'));
	};
	std::replace_if(Plain.begin(), Plain.end(), IsOther, '_');
	return Plain;
}

std::string GetStem(const FString& File)
{
	const std::string Name = ToLibrary(GetFullPath(File)).substr(GetFolder(File).size());
	return Name.substr(0, Name.rfind('.'));
}

bool IsFileThere(const FString& Path)
{
	return FPlatformFileManager::Get().GetPlatformFile().FileExists(*GetFullPath(Path));
}

void RemoveFile(const FString& Path)
{
	FPlatformFileManager::Get().GetPlatformFile().DeleteFile(*GetFullPath(Path));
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

/** Whether a link lies between a folder and a file in it. One could lead anywhere on the disk. */
static bool PassesLink(const std::string& Folder, const std::string& File)
{
	IPlatformFile& Files = FPlatformFileManager::Get().GetPlatformFile();
	for (size_t End = File.size(); End > Folder.size(); End = File.rfind('/', End - 1))
	{
		if (Files.IsSymlink(*ToUnreal(File.substr(0, End))) == ESymlinkResult::Symlink)
		{
			return true;
		}
	}
	return false;
}

std::string ToLowerCase(std::string Text)
{
	std::transform(
		Text.begin(), Text.end(), Text.begin(), [](uint8 Letter) { return static_cast<char>(std::tolower(Letter)); });
	return Text;
}

bool IsToml(const std::string& Path)
{
	return ToLowerCase(Path.substr(std::min(Path.rfind('.'), Path.size()))) == ".toml";
}

std::optional<std::string> LoadLinkedFile(const FString& Scene, const std::string& Name)
{
	const std::string File = ToLibrary(GetPathBeside(Scene, Name));
	const auto LiesIn = [&File](const std::string& Root)
	{ return File.rfind(Root, 0) == 0 && !PassesLink(Root, File); };
	// The library says which link is missing.
	TArray<FString> Unused;
	const bool bAllowed = IsToml(File) || LiesIn(GetFolder(Scene)) || LiesIn(GetFolder(TEXT("any")));
	return bAllowed ? LoadFile(ToUnreal(File), Unused) : std::nullopt;
}

splinelay::host::Preset ReadPreset(const std::string& Bytes, const FString& Path, splinelay::host::Status& OutStatus)
{
	if (!splinelay::host::Preset::is_dagor_class(ToLibrary(Path)))
	{
		return splinelay::host::Preset::read(Bytes, ToLibrary(Path), OutStatus);
	}
	const std::string Class = ToLibrary(GetFullPath(Path));
	std::string Project = ToLibrary(FPaths::ConvertRelativePathToFull(FPaths::ProjectDir()));
	Project += !Project.empty() && Project.back() == '/' ? "" : "/";
	const bool bInProject = Class.rfind(Project, 0) == 0;
	const std::string Root = bInProject ? Project : Class.substr(0, Class.rfind('/') + 1);
	const auto ReadInclude = [&](const std::string& Include) -> std::optional<std::string>
	{
		const std::string File = bInProject ? Root + Include : Include;
		// The library says which include is missing.
		TArray<FString> Unused;
		return File.rfind(Root, 0) == 0 && !PassesLink(Root, File) ? LoadFile(ToUnreal(File), Unused) : std::nullopt;
	};
	return splinelay::host::Preset::read(Bytes, bInProject ? Class.substr(Root.size()) : Class, OutStatus, ReadInclude);
}

bool SaveFile(const FString& Path, const std::string& Bytes, TArray<FString>& OutWarnings)
{
	// Written beside the file first, so that a full disk cannot leave half of it.
	const FString FullPath = GetFullPath(Path);
	FString Draft = FullPath + TEXT(".splinelay");
	while (IsFileThere(Draft))
	{
		Draft = Draft + TEXT("_");
	}
	const TArrayView<const uint8> View(reinterpret_cast<const uint8*>(Bytes.data()), static_cast<int32>(Bytes.size()));
	if (Path.IsEmpty() || !FFileHelper::SaveArrayToFile(View, *Draft) ||
		!IFileManager::Get().Move(*FullPath, *Draft, /*Replace=*/true, /*EvenIfReadOnly=*/false,
			/*Attributes=*/false, /*bDoNotRetryOrError=*/true))
	{
		RemoveFile(Draft);
		OutWarnings.Add(FString::Printf(TEXT("Cannot write %s."), *FullPath));
		return false;
	}
	return true;
}
} // namespace Splinelay
