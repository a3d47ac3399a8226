using System.Collections.Generic;

namespace Camdirector.Tests {
  static class EntityTrackTests {
    public static void AFrameWhosePoseWasLostIsLeftOut() {
      var feeds = new Feeds();
      var stream = new List<string>();
      Feeds.Feed feed = feeds.Add("a");
      stream.Add("{'entity_changes':{'feed':'a','described':[{'id':'1'}]}}");
      foreach ((int tick, int x) in new[] { (0, 0), (1, 50), (4, 8), (5, 9) }) {
        stream.Add($"{{'entity_frame':{{'feed':'a','tick':'{tick}','ids':['1'],'stretches':[0]," +
                   $"'positions':[{x},0,0],'rotations':[0,0,0,1]}}}}");
        if (tick != 1) stream.Add($"{{'frame':{{'feed':'a','tick':'{tick}'}}}}");
      }
      foreach (byte[] bytes in Transcode.ToBinary(stream)) {
        var message = new Received();
        message.Read(new WireReader(), bytes, bytes.Length);
        feeds.Take(message, new Updates());
      }
      var entities = new List<Entity>();
      feed.Entities.At(feed.Poses.AtTick(1, 60), entities);
      Check.Near(entities[0].Position.X, 2);
    }
  }
}
