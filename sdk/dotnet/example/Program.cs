// Plays the party game in a terminal: dotnet run [SERVER | LOBBY_URL [CODE]]
using System.Numerics;
using Seamless;

const int Columns = 79, Rows = 20;
var cell = new Vector2(0.5f, -1); // In metres. Rows count downwards.
var screen = new char[Rows * Columns];
var camera = Vector2.Zero;
var keys = new Dictionary<ConsoleKey, Buttons>
{
    [ConsoleKey.LeftArrow] = Buttons.Left,
    [ConsoleKey.RightArrow] = Buttons.Right,
    [ConsoleKey.UpArrow] = Buttons.Up,
    [ConsoleKey.DownArrow] = Buttons.Down,
    [ConsoleKey.Spacebar] = Buttons.Jump,
    [ConsoleKey.X] = Buttons.Dash,
    [ConsoleKey.C] = Buttons.A,
    [ConsoleKey.V] = Buttons.B,
};

string where = args.FirstOrDefault("127.0.0.1:7777");
var options = new ClientOptions { Name = "Kit", Game = "party", Code = args.ElementAtOrDefault(1) };
if (where.Contains("://")) options.Lobby = where;
else options.Server = where;
using var game = new SeamlessClient(options);

// A terminal does not say when a key is let go. So running lasts, and the rest are short presses.
Buttons running = Buttons.None, pressed = Buttons.None;
int framesPressed = 0;
string news = "";
Console.Clear();
while (game.Update(running | (framesPressed-- > 0 ? pressed : 0)) != ClientStatus.Closed)
{
    while (Console.KeyAvailable)
    {
        ConsoleKey key = Console.ReadKey(intercept: true).Key;
        if (key == ConsoleKey.Q) return 0;
        Buttons button = keys.GetValueOrDefault(key);
        if (button is Buttons.Left or Buttons.Right or Buttons.None) running = button;
        else (pressed, framesPressed) = (button, 10);
    }
    while (game.TryReadNotice(out Notice notice))
    {
        if (notice.Kind == NoticeKind.Joined) news = $"{notice.Text} is here";
        if (notice.Kind == NoticeKind.Result) news = notice.Text;
        if (notice is { Kind: NoticeKind.Event, Label: "blast" }) news = "Boom!";
    }
    Draw();
    Thread.Sleep(33);
}
Console.Error.WriteLine(game.State.ErrorText);
return 1;

void Draw()
{
    // Whoever has no body follows another.
    Body? followed = game.OwnBody ?? (game.Bodies.Count > 0 ? game.Bodies[0] : null);
    if (followed is Body other && game.OwnBody is null) game.Watch(other.Id);
    camera = followed?.Position ?? camera;
    Array.Fill(screen, ' ');
    foreach (LevelShape shape in game.Shapes) Outline(shape);
    foreach (Device device in game.Devices)
    {
        if (!device.IsActive) continue;
        if (device.Role == Role.Pickup) Plot(device.Position, '$');
        else foreach (LevelShape shape in device.Shapes) Outline(shape);
    }
    foreach (Body body in game.Bodies) Plot(body.Position, game.Classes[body.ClassIndex].Name[0]);
    if (game.OwnBody is Body me) Plot(me.Position, '@');

    long bombs = game.State.PlayerId is int id ? game.GetField(id, "bombs")?.AsInteger() ?? 0 : 0;
    Console.SetCursorPosition(0, 0);
    Line($"{game.GetPublished("hud.title")}  {game.GetPublished("hud.shout")}  {news}");
    for (int row = 0; row < Rows; row++) Console.Out.WriteLine(screen, row * Columns, Columns);
    Line($"{game.State.Status} {game.State.Code}  {game.Link.RoundTripMs:0} ms  {bombs} bombs");
    Line("arrows run and pound, S stops, space jumps, X dash, C bomb, V hook, Q quits");
}

void Outline(LevelShape shape)
{
    if (shape.Role is Role.Decoration or Role.Checkpoint or Role.Wind) return;
    char mark = shape.Role switch { Role.Hazard => '^', Role.Goal => 'G', _ => '#' };
    Vector2 from = shape.Corners[^1];
    foreach (Vector2 to in shape.Corners)
    {
        float steps = MathF.Ceiling(Vector2.Distance(from, to) / cell.X);
        for (int step = 0; step < steps; step++) Plot(Vector2.Lerp(from, to, step / steps), mark);
        from = to;
    }
}

void Plot(Vector2 point, char mark)
{
    Vector2 at = (point - camera) / cell + new Vector2(Columns, Rows) / 2;
    if (at.X is >= 0 and < Columns && at.Y is >= 0 and < Rows)
        screen[(int)at.Y * Columns + (int)at.X] = mark;
}

static void Line(string text) => Console.WriteLine(text.PadRight(Columns)[..Columns]);
