using System.Collections.Generic;
using System.Text;

namespace Camdirector.Tests {
  static class EntityTrackTests {
    public static void AFrameWhosePoseWasLostIsLeftOut() {
      var feeds = new Feeds();
      void Take(string json) {
        var scanner = new JsonScanner();
        scanner.Reset(Encoding.UTF8.GetBytes(json.Replace('\'', '"')));
        var message = new Received();
        message.Read(scanner);
        feeds.Take(message, new Updates());
      }
      Feeds.Feed feed = feeds.Add("a");
      Take("{'entity_changes':{'feed':'a','described':[{'id':'1'}]}}");
      foreach ((int tick, int x) in new[] { (0, 0), (1, 50), (4, 8), (5, 9) }) {
        Take($"{{'entity_frame':{{'feed':'a','tick':'{tick}','ids':['1'],'stretches':[0]," +
             $"'positions':[{x},0,0],'rotations':[0,0,0,1]}}}}");
        if (tick != 1) Take($"{{'frame':{{'feed':'a','tick':'{tick}'}}}}");
      }
      var entities = new List<Entity>();
      feed.Entities.At(feed.Poses.AtTick(1, 60), entities);
      Check.Near(entities[0].Position.X, 2);
    }
  }
}
