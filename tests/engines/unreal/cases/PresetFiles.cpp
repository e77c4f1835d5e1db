// Presets as TOML files.
#include "Report.h"

#include "splinelay/host/preset.h"

#include <fstream>
#include <iterator>

struct FPresetFile
{
	FPresetFile() { Preset->File.FilePath = L"look.toml"; }

	template <typename T> static T* Register(T* Asset)
	{
		Asset->StandInClass = T::StaticClass();
		FAssetRegistryModule::AssetCreated(Asset);
		return Asset;
	}

	USplinelayPreset* Preset = NewObject<USplinelayPreset>(nullptr);
	std::string& File = IFileManager::Get().StandInFiles[L"/Project/look.toml"];
};

TEST_CASE_FIXTURE(FPresetFile, "a saved preset lays out the same in the command")
{
	FLevel Level;
	Level.AddStreet(3);
	Level.Actor->MeshLayers[0].Materials = {GetMaterial(L"red")};
	Level.Actor->Preset = Preset;
	Level.Actor->SaveToPreset();
	Preset->SaveToFile();
	std::ofstream("look.toml") << File;
	ExpectLayout(Level, "preset = 'look.toml'");

	File = "[[layers]]\nspacing = true";
	Preset->OpenFile();
	CHECK(ToText(Preset->Warnings[0]).starts_with("look.toml:2"));
	CHECK(Preset->MeshLayers.Num() == 2);
}

TEST_CASE_FIXTURE(FPresetFile, "a file with every key is opened and saved with nothing lost")
{
	std::ifstream Stream(EVERY_KEY);
	const std::string Original = File = {std::istreambuf_iterator<char>(Stream), {}};
	Preset->OpenFile();
	Preset->SaveToFile();
	CHECK((!Preset->Warnings.IsEmpty() && File == Original));

	for (const FSplinelayNamedAsset& Entry : Preset->NamedMeshes)
	{
		Register(MakeBox(Entry.Name, {0, 0, 0}, {100, 10, 10}));
	}
	for (const FSplinelayNamedAsset& Entry : Preset->NamedMaterials)
	{
		Register(GetMaterial(Entry.Name));
	}
	for (const FSplinelayNamedAsset& Entry : Preset->NamedClasses)
	{
		Register(StandIn::Make<UBlueprint>(Entry.Name))->GeneratedClass =
			MakeSubclass(Entry.Name + L"_C", AActor::StaticClass());
	}
	Preset->OpenFile();
	REQUIRE_MESSAGE(Preset->Warnings.IsEmpty(), ToText(Preset->Warnings[0]));
	Preset->SaveToFile();
	REQUIRE_MESSAGE(Preset->Warnings.IsEmpty(), ToText(Preset->Warnings[0]));

	splinelay::host::Status Status;
	splinelay::host::Preset Expected = splinelay::host::Preset::read(Original, "", Status);
	for (auto& Loft : Expected.input.lofts)
	{
		Loft.id = Loft.user_handle = 0;
	}
	for (auto& Layer : Expected.input.layers)
	{
		Layer.id = Layer.user_handle = 0;
	}
	for (auto& Row : Expected.input.actor_rows)
	{
		Row.id = 0;
	}
	CHECK(File == Expected.write(Status));
}

TEST_CASE_FIXTURE(FPresetFile, "a Dagor class is opened, and never written over")
{
	std::string& Class = IFileManager::Get().StandInFiles[L"/Project/road.spline.blk"];
	const std::string Original = Class = "loft{ stage:i=1; matName:t=tar; shape{ pt:p2=-2,0; pt:p2=2,0 } }";
	Preset->File.FilePath = L"road.spline.blk";
	Preset->OpenFile();
	REQUIRE((Preset->Lofts.Num() == 1 && !Preset->Warnings.IsEmpty()));
	CHECK(Preset->Lofts[0].Profile.Num() == 2);
	CHECK(ToText(Preset->Warnings[0]).starts_with("road.spline.blk:1:7: loft[0].stage"));
	Preset->SaveToFile();
	CHECK((!Preset->Warnings.IsEmpty() && Class == Original));
}

TEST_CASE_FIXTURE(FPresetFile, "what is saved carries the plugin's format")
{
	FLevel Level;
	FArchive Archive;
	Preset->Serialize(Archive);
	Level.Actor->Serialize(Archive);
	CHECK(Archive.StandInVersions.size() == 2);
}
