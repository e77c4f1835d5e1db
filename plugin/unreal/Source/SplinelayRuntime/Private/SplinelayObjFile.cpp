#include "SplinelayObjFile.h"

#include "Engine/StaticMesh.h"
#include "SplinelayConvert.h"
#include "SplinelayMeshReader.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace Splinelay
{
/** Swapping Y and Z changes the handedness along with the axes, so the triangles keep their order. */
static std::string SpellObjVector(const char* Keyword, const FVector& Vector)
{
	return Keyword + ToLibrary(FString::Printf(TEXT(" %.9g %.9g %.9g\n"), Vector.X, Vector.Z, Vector.Y));
}

static std::string SpellObjPosition(const FVector& Centimetres)
{
	return SpellObjVector("v", Centimetres * 0.01);
}

static const float* GetFloats(const SplinelayAttribute& Attribute, uint32 Vertex)
{
	return Attribute.data + Vertex * (Attribute.stride / sizeof(float));
}

/** The command names a slot after its material, and layers name slots, so each slot's name is its material's. */
static std::vector<std::string> NameSlots(const UStaticMesh& Mesh)
{
	std::vector<std::string> Names;
	std::set<std::string> Taken;
	for (const FStaticMaterial& Slot : Mesh.GetStaticMaterials())
	{
		std::string Name = ToLibrary(Slot.MaterialSlotName.ToString());
		std::replace_if(
			Name.begin(), Name.end(), [](uint8 Letter) { return Letter < ' ' || Letter == '#' || Letter == '\\'; },
			'_');
		while (!Taken.insert(Name).second)
		{
			Name += '_';
		}
		Names.push_back(Name);
	}
	Names.resize(std::max<size_t>(Names.size(), 1), "default");
	return Names;
}

static std::string WriteObjBox(const FBox& Box, const std::string& Slot)
{
	std::string Text;
	for (int32 Corner = 0; Corner < 8; ++Corner)
	{
		Text += SpellObjPosition(FVector((Corner & 1) ? Box.Max.X : Box.Min.X, (Corner & 4) ? Box.Max.Y : Box.Min.Y,
			(Corner & 2) ? Box.Max.Z : Box.Min.Z));
	}
	return Text + "usemtl " + Slot + "\nf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

std::string WriteObj(const UStaticMesh& Mesh, TArray<FString>& OutWarnings)
{
	const std::vector<std::string> Slots = NameSlots(Mesh);
	const FBox Box = Mesh.GetBoundingBox();
	if (!FSplinelayMeshReader::CanRead(Mesh))
	{
		OutWarnings.Add(
			FString::Printf(TEXT("The triangles of %s cannot be read, so it is written as a box."), *Mesh.GetName()));
		return WriteObjBox(Box, Slots[0]);
	}
	FSplinelayMeshReader Reader;
	std::vector<splinelay::host::MeshPart> Parts = Reader.Read(Mesh, /*bAllLODs=*/false);
	// A file's slots are in the order in which it first uses them.
	std::stable_sort(Parts.begin(), Parts.end(), [](const auto& A, const auto& B) { return A.slot < B.slot; });

	std::string Text;
	uint32 First = 1;
	FVector Least(HUGE_VAL, HUGE_VAL, HUGE_VAL);
	FVector Most(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL);
	for (const splinelay::host::MeshPart& Part : Parts)
	{
		for (uint32 Vertex = 0; Vertex < Part.vertex_count; ++Vertex)
		{
			const float* Position = GetFloats(Part.positions, Vertex);
			const float* Normal = GetFloats(Part.normals, Vertex);
			const float* UV = Part.uv_sets[0].data ? GetFloats(Part.uv_sets[0], Vertex) : nullptr;
			Text += SpellObjPosition(FVector(Position[0], Position[1], Position[2]));
			Text += SpellObjVector("vn", FVector(Normal[0], Normal[1], Normal[2]));
			Text += ToLibrary(FString::Printf(TEXT("vt %.7g %.7g\n"), UV ? UV[0] : 0.0, UV ? 1.0 - UV[1] : 0.0));
			for (int32 Axis = 0; Axis < 3; ++Axis)
			{
				Least[Axis] = FMath::Min<double>(Least[Axis], Position[Axis]);
				Most[Axis] = FMath::Max<double>(Most[Axis], Position[Axis]);
			}
		}
		Text += "usemtl " + Slots[Part.slot] + "\n";
		for (uint32 Corner = 0; Corner < Part.index_count; ++Corner)
		{
			const uint32 Index = First + static_cast<const uint32*>(Part.indices)[Corner];
			Text += Corner % 3 == 0 ? "f" : "";
			Text += ToLibrary(FString::Printf(TEXT(" %u/%u/%u"), Index, Index, Index));
			Text += Corner % 3 == 2 ? "\n" : "";
		}
		First += Part.vertex_count;
	}
	if (!Least.Equals(Box.Min, 0.01) || !Most.Equals(Box.Max, 0.01))
	{
		OutWarnings.Add(FString::Printf(TEXT("The bounds of %s are not those of its triangles, as with a bounds "
											 "extension. The command goes by the triangles, so its layout may differ."),
			*Mesh.GetName()));
	}
	return Text;
}
} // namespace Splinelay
