import { freshWork, Store } from "./model/work.ts";
import { connectAddressBar } from "./ui/address-bar.ts";
import { connectIntake } from "./ui/intake.ts";
import { connectLookPanel } from "./ui/look-panel.ts";
import { connectRecorder } from "./ui/recorder.ts";
import { connectStage } from "./ui/stage.ts";
import { Strip } from "./ui/strip.ts";
import { connectTakeaway } from "./ui/takeaway.ts";
import { connectToolbar } from "./ui/toolbar.ts";

const store = new Store(freshWork());
connectAddressBar(store);
connectStage(store);
connectIntake(store, new Strip(store));
connectLookPanel(store);
connectToolbar(store);
connectRecorder(store);
connectTakeaway(store);
