#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  // Keeps the entity whose eyes a FeedCamera is in from being drawn. It uses forceRenderingOff, so
  // that the game's own use of `enabled` is left alone.
  sealed class HiddenEntity {
    readonly List<Renderer> _hidden = new();

    // Call it on each game frame, so that what the entity picks up or drops is right too. With
    // null, it only shows again what it hid.
    public void Hide(PublishedEntity? entity) {
      foreach (Renderer renderer in _hidden) {
        if (renderer != null) renderer.forceRenderingOff = false;  // It may have been destroyed.
      }
      _hidden.Clear();
      if (entity == null) return;
      entity.GetComponentsInChildren(_hidden);
      // What is off already is not ours to show again, and a passenger is an entity of its own.
      for (int i = _hidden.Count - 1; i >= 0; --i) {
        Renderer renderer = _hidden[i];
        bool isOurs = !renderer.forceRenderingOff &&
                      renderer.GetComponentInParent<PublishedEntity>() == entity;
        if (isOurs) renderer.forceRenderingOff = true;
        else _hidden.RemoveAt(i);
      }
    }
  }
}
