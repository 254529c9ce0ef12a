import { expose } from "comlink";
import { FieldReader } from "./jobs/field-reader.ts";

expose(new FieldReader());
