// Put this on the main camera. It has never been run in Unity.
using System.Collections.Generic;
using Seamless;
using UnityEngine;

public sealed class MovingPlayer : MonoBehaviour
{
    public string server = "127.0.0.1:7777";

    private readonly List<Transform> boxes = new List<Transform>();
    private SeamlessClient client;

    private void OnEnable()
    {
        Application.runInBackground = true; // The client does nothing between updates.
        client = new SeamlessClient(new ClientOptions { Server = server, Name = "Kit" });
    }

    private void OnDisable() => client.Dispose();

    private void Update()
    {
        Buttons held = Buttons.None;
        if (Input.GetKey(KeyCode.LeftArrow)) held |= Buttons.Left;
        if (Input.GetKey(KeyCode.RightArrow)) held |= Buttons.Right;
        if (Input.GetKey(KeyCode.Space)) held |= Buttons.Jump;
        if (client.Update(held) == ClientStatus.Closed)
        {
            Debug.LogError(client.State.ErrorText);
            enabled = false;
            return;
        }

        int shown = 0;
        foreach (Body body in client.Bodies) Show(body, shown++);
        for (int spare = shown; spare < boxes.Count; spare++)
            boxes[spare].gameObject.SetActive(false);
        if (client.OwnBody is Body me) transform.position = At(me.Position) + Vector3.forward * -20;

        // These show in the Scene view, and in the Game view with Gizmos on.
        foreach (LevelShape shape in client.Shapes)
        {
            Polygon corners = shape.Corners;
            for (int i = 0; i < corners.Count; i++)
                Debug.DrawLine(At(corners[i]), At(corners[(i + 1) % corners.Count]));
        }
    }

    private void Show(Body body, int index)
    {
        if (index == boxes.Count)
            boxes.Add(GameObject.CreatePrimitive(PrimitiveType.Cube).transform);
        Transform box = boxes[index];
        box.gameObject.SetActive(true);
        box.position = At(body.Position);
        box.eulerAngles = Vector3.forward * (body.Angle * Mathf.Rad2Deg);
        box.localScale = At(body.Size) + Vector3.forward;
    }

    private static Vector3 At(System.Numerics.Vector2 point) => new Vector3(point.X, point.Y, 0);
}
