// An editor world for scene files, and the command to compare it with.
#pragma once

#include "Level.h"
#include "SplinelayEditorLibrary.h"

#include <nlohmann/json.hpp>

/** While it lasts, the project has no assets but those that it is given, and the world is the editor's. */
struct FStage
{
	explicit FStage(UWorld* InWorld = UWorld::CreateWorld(EWorldType::Editor, false));
	~FStage();

	/** Gives the full path of a file in a folder of the disk that is for these cases. */
	static std::string GetPath(const std::string& Name);
	/** Writes a file both to the disk and to the stand-in's files, and gives its full path. */
	static std::string Write(const std::string& Name, const std::string& Text);
	/** Copies a file of the disk to the stand-in's files, and gives its full path. */
	static std::string Load(const std::string& Path);
	static nlohmann::json LayOut(const std::string& Scene);

	/** Gives the project a box for each mesh of a report, with that mesh's bounds, and some materials. */
	static void AddAssets(const nlohmann::json& Report, const std::vector<std::string>& Materials);
	/** Gives each mesh of the project the triangles of its namesake among the nodes of one of the examples' files. */
	static void TakeTriangles(const std::string& Glb);
	static FSplinelaySceneResult Import(const std::string& Scene);
	/** Copies what it wrote to the disk, and gives the scene's full path. */
	static std::string Export(const std::string& Name);
	/** Expects each spline of the report to have an actor with the same pieces, and the world to have its lanes. */
	void ExpectShown(const nlohmann::json& Report, bool bWithLaneIds = true) const;

	UWorld* World;

private:
	TArray<UObject*> OtherAssets;
};

/** Expects two reports to agree within a hundredth of a centimetre, but for where their meshes and warnings are. */
void ExpectSameLayout(nlohmann::json One, nlohmann::json Other);
std::string JoinMessages(const FSplinelaySceneResult& Result);
