// Showing, painting and saving a map's patches.
#include "Level.h"
#include "SplinelayMapActor.h"

/** A flat patch from x = First to First + 64. */
static std::string WritePatch(const std::string& Texture, int32 First)
{
	std::string Text = "{\npatchDef2\n{\n" + Texture + "\n( 3 3 0 0 0 )\n(\n";
	for (const int32 X : {First, First + 32, First + 64})
	{
		const std::string Start = "( " + std::to_string(X);
		Text.append("( ").append(Start).append(" 0 0 0 0 ) ").append(Start).append(" 32 0 0 1 ) ");
		Text.append(Start).append(" 64 0 1 1 ) )\n");
	}
	return Text + ")\n}\n}\n";
}

struct FMapLevel
{
	FMapLevel()
	{
		File = "// kept\n{\n\"classname\" \"worldspawn\"\n" + WritePatch("grass", 0) + WritePatch("rock", 64) +
			WritePatch("rock", 1000) + "}\n";
		Actor->MapFile.FilePath = L"maps/hill.map";
		Actor->PostEditChange();
		Actor->GetComponents(Patches);
		REQUIRE(Patches.Num() == 3);
	}

	bool HasRed(int32 Patch) const
	{
		return Patches[Patch]->GetProcMeshSection(0)->StandInColors.Contains(FColor{255, 0, 0, 255});
	}

	std::string& File = IFileManager::Get().StandInFiles[L"/Project/maps/hill.map"];
	ASplinelayMapActor* Actor = UWorld::CreateWorld(EWorldType::Editor, false)->SpawnActor<ASplinelayMapActor>();
	TArray<USplinelayChunkComponent*> Patches;
	const FLinearColor Red{1, 0, 0, 1};
};

TEST_CASE_FIXTURE(FMapLevel, "a map's patches face up, in centimetres, with their textures' materials")
{
	const FProcMeshSection& Section = *Patches[0]->GetProcMeshSection(0);
	CHECK(Section.StandInPositions.ContainsByPredicate(
		[](const FVector& At) {
			return At.Equals({162.56, -162.56, 0}, 0.01);
		}));
	CHECK(Section.StandInNormals[0].Equals({0, 0, 1}, 0.001));
	CHECK(Section.bEnableCollision);
	REQUIRE(Actor->Materials.Num() == 2);
	Actor->Materials[1].Material = GetMaterial(L"granite");
	Actor->DefaultMaterial = GetMaterial(L"blend");
	Actor->PostEditChange();
	CHECK(Patches[0]->GetMaterial(0) == GetMaterial(L"blend"));
	CHECK(Patches[2]->GetMaterial(0) == GetMaterial(L"granite"));
}

TEST_CASE_FIXTURE(FMapLevel, "a patch keeps its texture though its UVs are far from zero")
{
	File = R"({ "classname" "worldspawn" { patchDef2 { grass ( 3 3 0 0 0 ) (
		( ( 0 0 0 2676.25 0 ) ( 0 32 0 2676.25 1 ) ( 0 64 0 2676.25 2 ) )
		( ( 32 0 0 2676.5 0 ) ( 32 32 0 2676.5 1 ) ( 32 64 0 2676.5 2 ) )
		( ( 64 0 0 2676.75 0 ) ( 64 32 0 2676.75 1 ) ( 64 64 0 2676.75 2 ) ) ) } } })";
	Actor->Rebuild();
	REQUIRE(Actor->Warnings.IsEmpty());
	const FProcMeshSection& Section = *Patches[0]->GetProcMeshSection(0);
	REQUIRE(Section.StandInPositions.Num() == 4);
	for (int32 Index = 0; Index < 4; ++Index)
	{
		CHECK(Section.StandInUV0[Index].X == (Section.StandInPositions[Index].X > 1 ? 0.75 : 0.25));
	}
}

TEST_CASE_FIXTURE(FMapLevel, "painting shows at once, can be undone, and is saved")
{
	const std::string Original = File;
	const int32 Touches = Patches[2]->StandInTouches;
	Actor->Brush = {160, 5, 20};
	Actor->BrushColor = Red;
	Actor->PaintAtBrush();
	CHECK((HasRed(0) && HasRed(1) && Patches[2]->StandInTouches == Touches));
	CHECK(!Actor->PaintPoint(0, 3, 0, Red));
	CHECK(!Actor->PaintPoint(-1, 0, 0, Red));
	CHECK(Actor->Warnings.Num() == 1);

	Actor->PaintedPoints.Empty();
	Actor->PostEditChange();
	Actor->SaveMap();
	CHECK((!HasRed(0) && File == Original));

	REQUIRE(Actor->PaintPoint(2, 0, 0, Red));
	{
		const TGuardValue<bool> ReadOnly(IFileManager::Get().bStandInReadOnly, true);
		Actor->SaveMap();
		CHECK((File == Original && Actor->Warnings.Num() == 1 && Actor->PaintedPoints.Num() == 1));
	}
	Actor->SaveMap();
	CHECK(File.starts_with(Original.substr(0, Original.rfind("patchDef2")) + "patchDef2WS"));
	CHECK(Actor->PaintedPoints.IsEmpty());
	Actor->Rebuild();
	CHECK(HasRed(2));
}

TEST_CASE_FIXTURE(FMapLevel, "a map that was edited or broken outside loses no colour")
{
	REQUIRE(Actor->PaintPoint(0, 0, 0, Red));
	const std::string Original = std::exchange(File, File.substr(0, 70));
	Actor->Rebuild();
	CHECK(ToText(Actor->Warnings[0]).starts_with("maps/hill.map:"));
	CHECK((IsValid(Patches[0]) && HasRed(0)));

	File = "{\n" + WritePatch("grass", 500) + "}\n";
	Actor->SaveMap();
	CHECK((File.find("WS") == std::string::npos && Actor->Warnings.Num() == 1));
	File = Original;
	Actor->Rebuild();
	CHECK((Actor->Warnings.IsEmpty() && HasRed(0)));
}
