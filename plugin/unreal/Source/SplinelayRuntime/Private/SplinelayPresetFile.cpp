#include "SplinelayPresetFile.h"

#include "SplinelayConvert.h"
#include "SplinelayFiles.h"
#include "SplinelayLevel.h"
#include "SplinelayLog.h"
#include "SplinelayPresetExtras.h"
#include "SplinelaySettings.h"

namespace Splinelay
{
FNameTables GetTables(USplinelayPreset& Preset)
{
	return {Preset.NamedMeshes, Preset.NamedMaterials, Preset.NamedClasses};
}

void OpenPreset(const host::Preset& Text, USplinelayPreset& Out)
{
	TArray<FString> Missing;
	const FPresetAssets Assets = MatchAssets(Text, GetTables(Out), Missing);
	for (const FString& Name : Missing)
	{
		Out.Warnings.Add(FString::Printf(
			TEXT("No asset is named %s. Choose one under Splinelay File, and press Open File."), *Name));
	}
	for (const host::Warning& Warning : Text.warnings)
	{
		Out.Warnings.Add(ToUnreal(Warning.message));
	}
	TakePreset(Assets, Out);
	TakeExtras(Text, Out);
}

void DescribePreset(const USplinelayPreset& From, FAssetNamer& Namer, host::Preset& Text, TArray<FString>& OutErrors)
{
	host::Input& Input = Text.input;
	Input.settings.mode = static_cast<SplinelaySplineMode>(From.Mode);
	Input.settings.priority = From.Priority;
	GiveStyle(From, Input, Namer.Assets);
	GiveExtras(From, Text);

	// The user handles mean nothing outside the project. Those that the file had are among the extras.
	for (host::Loft& Loft : Input.lofts)
	{
		Loft.user_handle = 0;
	}
	for (const host::ActorRow& Row : Input.actor_rows)
	{
		Namer.NameClass(Row.actor_class);
	}
	Namer.NameMaterials();
	const auto NameMeshes = [&](const auto& List, auto& OutList)
	{
		for (int32 Index = 0; Index < List.Num(); ++Index)
		{
			auto& Out = OutList[Index];
			Out.user_handle = 0;
			Out.mesh = Namer.NameMesh(List[Index], OutErrors);
			for (int32 Piece = 0; Piece < List[Index].Pieces.Num(); ++Piece)
			{
				Out.pieces[Piece].mesh = Namer.NameMesh(List[Index].Pieces[Piece], OutErrors);
			}
		}
	};
	NameMeshes(From.MeshLayers, Input.layers);
	NameMeshes(From.Fills, Input.fills);
}

static void LogWarnings(const USplinelayPreset& Preset)
{
	for (const FString& Text : Preset.Warnings)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: %s"), *Preset.GetName(), *Text);
	}
}
} // namespace Splinelay

void USplinelayPreset::OpenFile()
{
	using namespace Splinelay;

	Warnings.Reset();
	const bool bIsImported = File.FilePath.IsEmpty() && !SceneText.IsEmpty();
	const std::optional<std::string> Bytes = bIsImported ? ToLibrary(SceneText) : LoadFile(File.FilePath, Warnings);
	host::Status Status;
	const host::Preset Text = ReadPreset(Bytes.value_or(""), File.FilePath, Status);
	if (Bytes && !Status.ok())
	{
		Warnings.Add(ToUnreal(Status.message));
	}
	if (Warnings.IsEmpty())
	{
		Modify(true);
		if (!bIsImported)
		{
			SceneFile.Empty();
			SceneText.Empty();
		}
		OpenPreset(Text, *this);
		FSplinelayLevel::RebuildFollowers(*this);
	}
	LogWarnings(*this);
}

void USplinelayPreset::SaveToFile()
{
	using namespace Splinelay;

	Warnings.Reset();
	if (host::Preset::is_dagor_class(ToLibrary(File.FilePath)))
	{
		Warnings.Add(TEXT("Not saved: a Dagor class can only be opened. Choose a .toml file."));
	}
	for (const FString& Name : ListMissing(GetTables(*this)))
	{
		Warnings.Add(FString::Printf(
			TEXT("Not saved: %s has no asset. Choose one and open the file again, or delete its entry."), *Name));
	}

	host::Preset Text;
	FAssetNamer Namer(GetTables(*this), Text);
	DescribePreset(*this, Namer, Text, Warnings);
	MovePaths(Text, SceneFile, File.FilePath);
	// These ids mean nothing outside the project. Those that the file had are among the extras.
	ForEachList(Text.input,
		[](auto& List)
		{
			for (auto& Entry : List)
			{
				Entry.id = 0;
			}
		});

	host::Status Status;
	const std::string Bytes = Text.write(Status);
	if (!Status.ok())
	{
		Warnings.Add(ToUnreal(Status.message));
	}
	if (Warnings.IsEmpty())
	{
		SaveFile(File.FilePath, Bytes, Warnings);
	}
	LogWarnings(*this);
}
