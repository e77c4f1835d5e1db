#pragma once

#include "CoreMinimal.h"

#include <set>
#include <string>
#include <vector>

/** The meshes and the heightmap that go into a folder beside a scene. None of them replaces a file. */
class FSplinelaySideFiles
{
public:
	explicit FSplinelaySideFiles(const FString& InScene) : Scene(InScene)
	{
	}

	/** Gives the path from the scene's folder. A file that has these very bytes already is used as it is. */
	std::string Add(const std::string& Name, const char* Extension, std::string Bytes);
	/** Writes them and then the scene. After a failure it deletes those that it wrote. */
	bool SaveWithScene(const std::string& SceneText, TArray<FString>& OutErrors) const;

private:
	struct FPending
	{
		FString Path;
		std::string Bytes;
	};

	FString Scene;
	std::vector<FPending> Pending;
	/** They are in lower case, since a file system may ignore case. */
	std::set<std::string> TakenNames;
};
