import {
  Activity,
  Box,
  Boxes,
  BrickWall,
  Clock,
  Database,
  DoorOpen,
  FileCode,
  FileText,
  Globe,
  HardDrive,
  KeyRound,
  type LucideIcon,
  Network,
  Play,
  Scaling,
  Server,
  ShieldCheck,
  UserRound,
  Webhook,
  Workflow,
} from "lucide-react";
import { createElement, memo } from "react";

const ICONS: [RegExp, LucideIcon][] = [
  [/^(?:Deployment|ReplicaSet|ReplicationController)$/, Boxes],
  [/^StatefulSet$/, Database],
  [/^DaemonSet$/, Server],
  [/^Job$/, Play],
  [/^CronJob$/, Clock],
  [/^Pod$/, Box],
  [/^Service$/, Network],
  [/^Ingress$|Route|^VirtualService$/, Globe],
  [/^Gateway$/, DoorOpen],
  [/Webhook|^APIService$/, Webhook],
  [/Monitor$|Scrape$/, Activity],
  [/^ConfigMap$/, FileText],
  [/Secret$|^Certificate$/, KeyRound],
  [/^PersistentVolume/, HardDrive],
  [/^ServiceAccount$/, UserRound],
  [/Autoscaler$|^ScaledObject$/, Scaling],
  [/^PodDisruptionBudget$/, ShieldCheck],
  [/NetworkPolicy$/, BrickWall],
];

/** `isOperated`: it stands for pods that an operator runs. */
export const KindIcon = memo(function KindIcon({ kind, isOperated }: { kind: string; isOperated?: boolean }) {
  return createElement(isOperated ? Workflow : (ICONS.find(([kinds]) => kinds.test(kind))?.[1] ?? FileCode));
});
