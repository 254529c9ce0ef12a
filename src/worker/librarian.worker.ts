import { expose } from "comlink";
import { Librarian } from "./jobs/librarian.ts";

expose(new Librarian());
