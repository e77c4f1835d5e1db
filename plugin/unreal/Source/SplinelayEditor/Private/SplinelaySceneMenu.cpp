#include "SplinelaySceneMenu.h"

#include "CoreMinimal.h"
#include "DesktopPlatformModule.h"
#include "IDesktopPlatform.h"
#include "Misc/MessageDialog.h"
#include "Misc/Paths.h"
#include "SplinelayEditorLibrary.h"
#include "ToolMenus.h"

#define LOCTEXT_NAMESPACE "Splinelay"

namespace Splinelay
{
static void ShowMessages(const FSplinelaySceneResult& Result)
{
	// A longer dialog would not fit on the screen.
	constexpr int32 MostShown = 12;
	FString Text;
	for (int32 Index = 0; Index < FMath::Min(Result.Messages.Num(), MostShown); ++Index)
	{
		Text = Text + Result.Messages[Index] + TEXT("\n\n");
	}
	if (Result.Messages.Num() > MostShown)
	{
		Text = Text + FString::Printf(TEXT("The Output Log has %d more."), Result.Messages.Num() - MostShown);
	}
	if (!Text.IsEmpty())
	{
		FMessageDialog::Open(EAppMsgType::Ok, FText::FromString(Text));
	}
}

static void RunSceneCommand(const FText& Title, bool bExports)
{
	IDesktopPlatform* Desktop = FDesktopPlatformModule::Get();
	const FString Folder = FPaths::ConvertRelativePathToFull(FPaths::ProjectDir());
	const FString Types = TEXT("Splinelay scenes (*.toml)|*.toml");
	TArray<FString> Files;
	const bool bChosen = Desktop &&
		(bExports ? Desktop->SaveFileDialog(nullptr, Title.ToString(), Folder, TEXT("scene.toml"), Types, 0, Files)
				  : Desktop->OpenFileDialog(nullptr, Title.ToString(), Folder, FString(), Types, 0, Files));
	if (bChosen && !Files.IsEmpty())
	{
		// A dialog's path may start at the editor's own folder, and not at the project's.
		const FString File = FPaths::ConvertRelativePathToFull(Files[0]);
		ShowMessages(
			bExports ? USplinelayEditorLibrary::ExportScene(File) : USplinelayEditorLibrary::ImportScene(File));
	}
}

void AddSceneCommands()
{
	FToolMenuSection& Section =
		UToolMenus::Get()->ExtendMenu("LevelEditor.MainMenu.Tools")->FindOrAddSection("Splinelay");
	const auto Add = [&Section](FName Name, const FText& Title, const FText& Tip, bool bExports)
	{
		Section.AddMenuEntry(Name, Title, Tip, FSlateIcon(),
			FUIAction(FExecuteAction::CreateLambda([Title, bExports] { RunSceneCommand(Title, bExports); })));
	};
	Add("SplinelayImportScene", LOCTEXT("ImportSceneEntry", "Import Splinelay Scene..."),
		LOCTEXT("ImportSceneTip", "Adds the splines, junctions and presets of a scene file to the level."),
		/*bExports=*/false);
	Add("SplinelayExportScene", LOCTEXT("ExportSceneEntry", "Export Splinelay Scene..."),
		LOCTEXT("ExportSceneTip", "Writes the level's loaded splines and junctions as a scene file."),
		/*bExports=*/true);
}
} // namespace Splinelay

#undef LOCTEXT_NAMESPACE
