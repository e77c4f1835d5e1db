using UnrealBuildTool;

public class SplinelayEditor : ModuleRules
{
	public SplinelayEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "SplinelayRuntime" });
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"AssetRegistry", "AssetTools", "DesktopPlatform", "InputCore", "MeshDescription", "PhysicsCore", "ProceduralMeshComponent",
			"RenderCore", "Slate", "SlateCore", "StaticMeshDescription", "ToolMenus", "UnrealEd",
		});
	}
}
