// The names that files have for meshes, materials and classes, to and from the project's assets.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayAssets.h"
#include "SplinelayPreset.h"
#include "SplinelayValueConverters.h"

#include <set>

namespace Splinelay
{
struct FNameTables
{
	TArray<FSplinelayNamedAsset>& Meshes;
	TArray<FSplinelayNamedAsset>& Materials;
	TArray<FSplinelayNamedAsset>& Classes;
};

/** Finds an asset for each of the text's names, in the tables or else in the project. The result points to the text. */
FPresetAssets MatchAssets(const host::Preset& Text, const FNameTables& Tables, TArray<FString>& OutMissing);
/** Gives the names that the settings do not hold for want of an asset, and that a save would therefore lose. */
TArray<FString> ListMissing(const FNameTables& Tables);

/** Lists the assets of some settings in a text, by their names in the tables or else by their own. */
class FAssetNamer
{
public:
	FAssetNamer(const FNameTables& InTables, host::Preset& InText) : Tables(InTables), Text(InText)
	{
	}

	/** Of a layer, a fill, a piece, an override or a junction. */
	template <typename SourceType> host::Mesh NameMesh(const SourceType& From, TArray<FString>& OutErrors)
	{
		return From.Mesh ? AddMesh({From.Mesh, From.MeshScale, From.ForwardAxis, From.Pivot}, OutErrors) : host::Mesh();
	}
	void NameClass(SplinelayHandle Class);
	/** Names all the materials that Assets has been given. */
	void NameMaterials();

	/** The settings must take their handles from this. */
	FSplinelayAssets Assets;

private:
	host::Mesh AddMesh(const FSplinelayMeshSource& Source, TArray<FString>& OutErrors);

	FNameTables Tables;
	host::Preset& Text;
	std::set<std::string> MeshNames;
	std::set<std::string> MaterialNames;
	std::set<std::string> ClassNames;
};
} // namespace Splinelay
