using System;
using System.Linq;
using static Seamless.Tests.Check;
using static Seamless.Tests.Probe;

namespace Seamless.Tests
{
    internal static class LevelTests
    {
        public static void ReadsAThingAndItsFields()
        {
            using var game = Join();
            ThingClass kind = game.Classes.Single(each => each.Name == "statue");
            That(kind is { IsSensor: true, Shape: BodyShape.Polygon, Corners: { Count: 3 } });
            ThingField weight = kind.Fields.Single(field => field.Name == "weight");
            Equal((ValueKind.Number, 10, 0.25), (weight.Kind, (int)weight.Max, weight.Precision));

            Body statue = game.FindStatue();
            Equal(kind.Index, statue.ClassIndex);
            Equal("Founder", game.Objects[statue.ObjectIndex!.Value].Name);
            Equal(1200, game.GetField(statue.Id, "age")?.AsInteger());
            Equal(true, game.GetField(statue.Id, "lit")?.AsFlag());
            Equal(2.5, game.GetField(statue.Id, "weight")?.AsNumber());
            Equal("größer ✓", game.GetField(statue.Id, "motto")?.AsText());
            Equal((statue.Id, statue.Generation), game.GetField(statue.Id, "rival")?.AsThing());
            Equal(null, game.GetField(statue.Id, "missing"));
            Throws<InvalidOperationException>(() => game.GetField(statue.Id, "age")?.AsText());
        }

        public static void ReadsObjects()
        {
            using var game = Join();
            LevelObject statue = game.Objects.Single(each => each.Name == "Founder");
            Equal(("5", "statue", "Objects"), (statue.Id, statue.ClassName, statue.Layer));
            Near(3.5f, 4.5f, statue.Position);
            Equal((3, 48), (statue.Tile?.Index, statue.Tile?.SourceX));
            Equal(
                "faces height old plaque year",
                string.Join(" ", statue.Properties.Select(each => each.Name)));
            Equal(-44, statue.GetProperty("year")?.AsInteger());
            Equal("Née ici", statue.GetProperty("plaque")?.AsText());
            int faced = statue.GetProperty("faces")?.AsObjectIndex() ?? -1;
            Equal("gate", game.Objects[faced].ClassName);

            LevelObject path = game.Objects.Single(each => each.Name == "Path");
            That(path is { Shape: ObjectShape.Polyline, Tile: null, Points: { Count: 3 } });
            Near(2, -1, path.Points[2] - path.Points[0]);
        }

        public static void ReadsTiles()
        {
            using var game = new SeamlessClient(Options());
            game.Hears(NoticeKind.LevelReady);
            Tileset tileset = game.Tilesets.Single();
            Equal(("tiles.png", 14, 16), (tileset.Image, tileset.Columns, tileset.TileWidth));
            TileLayer layer = game.TileLayers.Single();
            Equal(("Ground", 0.5f, 20), (layer.Name, layer.Opacity, layer.Tiles.Count));
            Equal((TileFlips.X, TileFlips.None), (layer.Tiles[0].Flips, layer.Tiles[1].Flips));
            Near(19.5f, 0.5f, layer.Tiles[19].Position);
        }

        public static void FollowsWhatMoves()
        {
            using var game = Join();
            LevelShape Platform() => game.Shapes.Single(shape => shape.IsMoving);
            game.PlayUntil(() => Platform().Offset.X > 1);
            LevelShape now = Platform();
            Near(6, 5, now.Corners.OrderBy(each => each.X + each.Y).First() - now.Offset);
            LevelJoint hinge = game.Joints.Single();
            That(hinge is { Role: Role.Hinge, Second: null, IsLimited: true, IsInView: true });
            Near(15, 4.75f, hinge.SecondEnd);
        }

        public static void OpensAGateWithAKey()
        {
            using var game = Join();
            Device lever = game.Devices.Single(device => device.Role == Role.Switch);
            Equal("key", lever.Kind);
            That(lever.Targets.Single() is { Role: Role.Gate, IsActive: true, ChangedBy: null });
            Equal(4, lever.Targets[0].Shapes.Single().Corners.Count);
            Notice taken = game.Hears(
                notice => notice is { Kind: NoticeKind.Event, Event: EventKind.Pickup },
                Buttons.Right);
            Equal(Role.Pickup, game.Devices[taken.Subject].Role);
            int id = taken.BodyId!.Value;
            game.PlayUntil(
                () => !lever.Targets[0].IsActive && game.GetCarried(id, "key") == 1, Buttons.Right);
        }
    }
}
