import { expose } from "comlink";
import { FieldReader } from "./field-reader.ts";

expose(new FieldReader());
